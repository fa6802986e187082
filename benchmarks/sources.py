"""Finding the sentences that a language model's answer rests on."""

import gzip
import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import torch
import transformers
from captum.attr import FeatureAblation, LLMAttribution, TextTemplateInput
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler

from ipylime import explain
from ipylime.modalities.text.spans import sentences

T5, GPT = "google/flan-t5-small", "distilbert/distilgpt2"
# Short articles, since the peers are slow. Eight others served for tuning.
REPORTED = (1, 2, 3, 4, 18, 19, 20)
ROOM = 900
KEPT = Path(__file__).parent / ".cache" / "sources"


@dataclass(frozen=True)
class Case:
    model: str
    context: str
    question: str
    truth: int
    """Where the true answer starts in the context."""
    answer: str | None
    """None for the model's own."""

    def prompt(self, kept):
        """The context without the other sentences, and then the question."""
        text = self.context
        for (start, stop), keep in reversed([*zip(sentences(text), kept, strict=True)]):
            text = text if keep else text[:start] + text[stop:]
        return f"{text}\n\n{self.question}"


@cache
def pair(name):
    kind = transformers.AutoModelForSeq2SeqLM if name == T5 else transformers.AutoModelForCausalLM
    return kind.from_pretrained(name).eval(), transformers.AutoTokenizer.from_pretrained(name)


def cases(folder, language, articles, count):
    """Each article's questions in a seeded order, one from each article in a round."""
    with gzip.open(folder / f"xquad/{language}.jsonl.gz", "rt", encoding="utf-8") as lines:
        every = list(map(json.loads, lines))
    for turn, place in (divmod(number, len(articles)) for number in range(count)):
        index = articles[place]
        passages, questions = every[index]["passages"], every[index]["questions"]
        one = questions[np.random.default_rng(index).permutation(len(questions))[turn]]
        truth = sum(len(text) + 2 for text in passages[: one["passage"]]) + one["start"]
        yield CASES[language]("\n\n".join(passages), truth, one)


def english(context, truth, one):
    return Case(T5, context, f"Question: {one['question']}\nAnswer:", truth, None)


def chinese(context, truth, one):
    """flan-t5-small cannot read Chinese. distilgpt2 can copy it, so it is given the true answer."""
    spans, tokenizer = sentences(context), pair(GPT)[1]
    while len(tokenizer(context[spans[0][0] : spans[-1][1]], verbose=False).input_ids) > ROOM:
        spans.pop(0 if truth - spans[0][0] > spans[-1][1] - truth else -1)
    start, stop = spans[0][0], spans[-1][1]
    question = f"问：{one['question']}\n答："
    return Case(GPT, context[start:stop], question, truth - start, one["answer"])


CASES = {"en": english, "zh": chinese}


class Plain:
    """Plain forward passes. One that is repeated is counted again, but not run again."""

    def __init__(self, case):
        self.case, self.known, self.tokens = case, {}, 0
        self.model, self.tokenizer = pair(case.model)
        self.d = len(sentences(case.context))
        self.own = self.tokenizer(case.prompt([True] * self.d), return_tensors="pt", verbose=False)

    @cached_property
    def ids(self):
        """The answer's."""
        if self.case.answer is not None:
            return self.tokenizer(self.case.answer).input_ids
        written = self.model.generate(**self.own, max_new_tokens=64, do_sample=False)[0, 1:]
        return [one for one in written.tolist() if one != self.tokenizer.eos_token_id]

    @property
    def whole(self):
        return self.own.input_ids.numel() + len(self.ids)

    @torch.no_grad()
    def logits(self, prompt):
        """Those at the answer's positions."""
        self.tokens += len(prompt) + len(self.ids)
        if (key := tuple(prompt)) not in self.known:
            if self.model.config.is_encoder_decoder:
                output = self.model(torch.tensor([prompt]), labels=torch.tensor([self.ids]))
            else:
                given = torch.tensor([prompt + self.ids[:-1]])
                output = self.model(given, logits_to_keep=len(self.ids))
            self.known[key] = output.logits[0]
        return self.known[key]

    def __call__(self, kept):
        logits = self.logits(self.tokenizer(self.case.prompt(kept), verbose=False).input_ids)
        return float(logits.double().log_softmax(-1)[range(len(self.ids)), self.ids].sum())

    def fall(self, weights, count):
        top = np.argsort(-weights, kind="stable")[:count]
        return self([True] * self.d) - self(~np.isin(np.arange(self.d), top))


def context_cite(plain):
    """64 fair-coin ablations, and a lasso on the logit of the answer's probability."""
    masks = np.random.default_rng(0).random((64, plain.d)) < 0.5
    logs = np.minimum([plain(mask) for mask in masks], -1e-9)
    logits = (logs - np.log(-np.expm1(logs))) / len(plain.ids)
    scaler = StandardScaler().fit(masks)
    # The answer has to be written first.
    plain.tokens += plain.whole
    return Lasso(alpha=0.01).fit(scaler.transform(masks), logits).coef_ / scaler.scale_


def leave_one_out(plain):
    return plain([True] * plain.d) - np.array(
        [plain(mask) for mask in ~np.eye(plain.d, dtype=bool)]
    )


class Joined(torch.nn.Module):
    """captum reads causal models alone, so either kind is shown to it as one."""

    device = torch.device("cpu")

    def __init__(self, plain):
        super().__init__()
        self.plain = plain

    def forward(self, input_ids, **_):
        prompt = input_ids[0, : -len(self.plain.ids)].tolist()
        logits = self.plain.logits(prompt)
        return SimpleNamespace(
            logits=torch.nn.functional.pad(logits, (0, 0, len(prompt) - 1, 1))[None]
        )


def captum(plain):
    """In one pass for each input, which is cheaper than its default of one for each token."""
    given = TextTemplateInput(lambda *kept: plain.case.prompt(kept), ["kept"] * plain.d)
    method = LLMAttribution(FeatureAblation(Joined(plain)), plain.tokenizer)
    return method.attribute(
        given, torch.tensor(plain.ids), forward_in_tokens=False
    ).seq_attr.numpy()


def ipylime(plain):
    """A default run. Its tokens are counted as the model embeds them, generation included."""

    def count(_, given, __):
        plain.tokens += given[0].numel()

    case, size = plain.case, plain.model.config.vocab_size
    tables = (one for one in plain.model.modules() if getattr(one, "num_embeddings", 0) == size)
    hooks = [one.register_forward_hook(count) for one in tables]
    x = {"context": case.context, "question": case.question}
    result = explain(pair(case.model), x, features={"question": None}, answer=case.answer)
    for hook in hooks:
        hook.remove()
    return result.weights


PEERS = {
    "ContextCite's, 64 ablations": context_cite,
    "Leave one out": leave_one_out,
    "captum's `LLMAttribution`": captum,
}


def measure(plain, method):
    """The two falls, the cost in whole prompts, and whether the top sentence has the answer."""
    plain.tokens = 0
    weights = method(plain)
    cost = plain.tokens / plain.whole
    start, stop = sentences(plain.case.context)[weights.argmax()]
    return plain.fall(weights, 1), plain.fall(weights, 3), cost, start <= plain.case.truth < stop


def remembered(plain, method):
    """The peers take nearly all of the time, so their figures are kept between runs."""
    path = KEPT / f"{method.__name__}-{hashlib.sha256(repr(plain.case).encode()).hexdigest()}"
    if not path.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(measure(plain, method)))
    return json.loads(path.read_text())


def compared(case):
    plain = Plain(case)
    return [*(remembered(plain, peer) for peer in PEERS.values()), measure(plain, ipylime)]


def run(folder):
    yield "Language", "Method", "Fall, top one", "Fall, top three", "Cost", "Holds the true answer"
    for name, language, count in (("English", "en", 12), ("Chinese", "zh", 7)):
        found = np.array([compared(case) for case in cases(folder, language, REPORTED, count)])
        for way, (one, three, cost, true) in zip([*PEERS, "ipylime"], found.mean(0), strict=True):
            held = f"{true * len(found):.0f} of {len(found)}"
            yield name, way, f"{one:.2f}", f"{three:.2f}", f"{cost:.1f}", held
