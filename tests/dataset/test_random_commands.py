"""After any commands, with a model that comes and goes, every count and caption equals its list."""

import operator
import re
from unittest.mock import patch

import numpy as np
from dataset.explore_cases import Unreliable, lender, loans, reader, reviews
from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from ipylime.dataset.dataset_run import DatasetRun
from ipylime.dataset.instances import Instances
from ipylime.dataset.retraining import Trainer
from ipylime.widgets.explore import exploration

TEXTS, SENTIMENTS = reviews(16, leak=False)
ROWS, OUTCOMES = loans(16)
READER, LENDER = reader(*reviews()), lender(*loans())
SPOILT = [*TEXTS[:14], "poison film", "a film.review site"]
CASES = {
    "text": (READER, SPOILT, SENTIMENTS, ["film", "A ", "#3", "zebra", ""]),
    "table": (
        LENDER,
        ROWS,
        OUTCOMES[::-1],
        ["age > 40", "age <= 50 and desk = east", "ag > 1", ""],
    ),
}
COMPARE = {">": operator.gt, "≤": operator.le, "=": operator.eq}
anything = st.randoms(use_true_random=True)


class Explorer(RuleBasedStateMachine):
    @initialize(case=st.sampled_from(list(CASES)), steps=st.sampled_from([1, 6, 30]))
    def begin(self, case, steps):
        self.fitted, self.X, self.y, self.searches = CASES[case]
        self.model, names = Unreliable(self.fitted.predict_proba), self.fitted.classes_.tolist()
        instances = Instances(self.model, self.X, class_names=names, num_samples=24, num_features=2)
        self.run = DatasetRun(instances, self.y, 0)
        # One instance in each step, whatever the machine's speed.
        self.run.advance = lambda _: self.advance_one()
        trainer = Trainer(self.run, None, None, lambda *_: Unreliable(self.fitted.predict_proba))
        self.screen = exploration.Exploration(self.run, trainer, lambda *_, **__: object(), None)
        self.said = self.fitted.predict(self.X).tolist()
        self.work(steps)

    def advance_one(self):
        done = self.run.done
        while self.run.pending and self.run.done == done:
            DatasetRun.advance(self.run, 1e-4)

    def send(self, name, value=None):
        self.screen.obey((name, value, self.screen.revision))

    @property
    def shown(self):
        return self.screen.payloads() or self.screen.payloads()

    def everything_listed(self, **changes):
        """The first page and every page's indices, leaving the view as it was."""
        before, indices = self.screen.view, []
        self.screen.browse(changes)
        first = self.shown["_instances"]
        for page in range(-(-first["total"] // first["size"])):
            self.screen.browse({"page": page})
            now = self.shown["_instances"]
            indices += [row["index"] for row in now["rows"] + now["failures"]]
        self.screen.view = before
        return first, indices

    @rule(steps=st.integers(1, 8))
    def work(self, steps):
        for _ in range(steps):
            try:
                self.screen.work()
            except KeyboardInterrupt:
                self.screen.stop()

    @rule(fault=st.sampled_from([ConnectionError("503"), KeyboardInterrupt()]))
    def work_through_trouble(self, fault):
        self.model.fault = fault
        self.work(2)
        self.model.fault = None

    @rule(name=st.sampled_from(["stop", "resume", "retry", "retrain"]))
    def press(self, name):
        self.send(name)

    @rule(random=anything)
    def browse(self, random):
        shown = self.shown
        keys = [one["key"] for one in shown["_features"]["findings"]]
        classes = [None, *shown["_headline"]["classes"]]
        choices = {
            "subset": ["picked", "all", "mistakes", "mistakes", "failed"],
            "feature": [None, *keys],
            "search": self.searches,
            "predicted": classes,
            "scope": classes,
            "sort": ["index", "class", "confidence", "fit", "mistakes"],
            "page": [0, 1, 9],
            "dependent": [True],
            "disagreeing": [None, *self.screen.expected],
        }
        for name in random.sample(list(choices), 3):
            self.send("browse", {name: random.choice(choices[name])})
            assert self.screen.problem is None

    @precondition(lambda self: self.shown["_instances"]["filters"])
    @rule(random=anything)
    def remove_a_filter(self, random):
        labels = [one["label"] for one in self.shown["_instances"]["filters"]]
        gone = random.choice(self.shown["_instances"]["filters"])
        self.send("browse", gone["undo"])
        labels.remove(gone["label"])
        assert [one["label"] for one in self.shown["_instances"]["filters"]] == labels

    @precondition(lambda self: self.run.summary.leading(None, 1))
    @rule(random=anything)
    def mark(self, random):
        finding = random.choice(self.run.summary.leading(None, 5))
        if random.random() < 0.6:
            self.send(
                "ignore", {"name": finding.name, "on": finding.name not in self.screen.ignored}
            )
        else:
            target = random.choice([None, *self.run.classes])
            self.send("expect", {"name": finding._key, "target": target})

    def holds(self, label, index):
        """What a reader would take a filter's words to mean."""
        quoted = re.findall("“(.*?)”", label)
        explanation = self.run.records[index].explanation
        weights = {name.lower(): weight for name, weight in explanation.as_list()}
        if label == "mistakes":
            return self.said[index] != self.y[index]
        if label.startswith("#"):
            return label == f"#{index}"
        if label.startswith("predicted"):
            return self.said[index] == quoted[0]
        if label.startswith("contains"):
            return quoted[0].lower() in self.X[index].lower()
        if label.startswith("explanation uses"):
            return quoted[0].lower() in weights
        if label.startswith("changes class"):
            return bool(self.screen.dependence.effects.get(index))
        if " counts against " in label:
            sign = 1 if explanation.target == quoted[1] else -1
            # A weight on the wrong side may yet be too slight to be listed.
            return None if sign * weights.get(quoted[0].lower(), 0) < 0 else False
        column, sign, value = label.split()
        return COMPARE[sign](self.X[column][index], int(value) if value.isdigit() else value)

    @invariant()
    def the_list_is_what_its_chips_and_caption_say(self):
        page, indices = self.everything_listed()
        assert len(set(indices)) == len(indices) == page["total"]
        if self.screen.view.subset in ("picked", "failed"):
            assert not page["filters"]
        else:
            for index in self.run.records:
                verdicts = [self.holds(one["label"], index) for one in page["filters"]]
                if None not in verdicts or index in indices:
                    assert (index in indices) == (False not in verdicts)
        if self.screen.view.subset != "picked":
            assert page["caption"].startswith(f"{len(indices)} ")
        assert bool(page["misread"]) <= (self.screen.view.search == "ag > 1")

    @invariant()
    def every_count_is_the_length_of_the_list_it_leads_to(self):
        shown, status, view = self.shown, self.screen.status(), self.screen.view
        feedback = shown["_feedback"]
        counts = [(status["failed"], {"subset": "failed"})]
        counts += [(one["count"], {"disagreeing": one["name"]}) for one in feedback["expected"]]
        counts += [(feedback["effect"], {"dependent": True})] * bool(feedback["ignored"])
        for count, link in counts:
            assert len(self.everything_listed(**link)[1]) == count
        self.screen.browse({"subset": "picked"})
        counts = [(status["explained"], {"subset": "all"})]
        counts += [(shown["_headline"]["error"], {"subset": "mistakes"})]
        counts += [(f["count"], {"feature": f["key"]}) for f in shown["_features"]["findings"][:2]]
        for count, link in counts:
            assert len(self.everything_listed(**link)[1]) == count
        self.screen.view = view

    @invariant()
    def marked_words_are_counted_as_they_are_removed(self):
        feedback, done = self.shown["_feedback"], sorted(self.run.records)
        assert feedback["using"] <= feedback["having"] <= feedback["among"] == len(done)
        if self.X is SPOILT:
            cleaned = self.screen.trainer.cleaned(self.screen.ignored)
            assert feedback["having"] == sum(cleaned[index] != SPOILT[index] for index in done)
            flipped = np.flatnonzero(self.fitted.predict(cleaned) != self.said)
            assert feedback["estimated"] or feedback["effect"] == len(set(flipped) & set(done))

    @invariant()
    def only_the_bad_instance_fails(self):
        assert set(self.run.errors) <= ({14} if self.X is SPOILT else set())


def test_every_count_and_caption_equals_its_list():
    quick = settings(
        max_examples=10,
        stateful_step_count=20,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with patch.object(exploration, "_FIRST", 0):
        run_state_machine_as_test(seed(0)(Explorer), settings=quick)
