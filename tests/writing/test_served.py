"""OpenAI's own clients, against a real server that the test starts on loopback."""

import pytest
from jupyter_lab import free_port, serving
from openai import AsyncOpenAI, OpenAI

from ipylime import Explainer, LanguageModel, explain

pytestmark = pytest.mark.hub

NAME, KEY = "HuggingFaceTB/SmolLM2-135M-Instruct", "sk-not-a-real-key"
OPTIONS = {"temperature": 0, "max_tokens": 12}
CASE = {
    "passages": ["Bread is baked at dawn.", "Mara's cat is called Pistachio.", "It often rains."],
    "question": "What is Mara's cat called?",
}
FIXED = {"features": {"question": None}}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its address, and a count of the requests that it has answered."""
    folder, port = tmp_path_factory.mktemp("server"), free_port()
    command = "transformers.cli.transformers", "serve", "--dtype=float32", "--device=cpu"
    where = "--host=127.0.0.1", f"--port={port}"
    with serving(folder, *command, *where, port=port) as (base, _):
        yield f"{base}/v1", lambda: (folder / "log").read_text().count("POST /v1/chat/completions")


def test_the_passage_behind_an_answer_is_found_and_paid_for_once(server, tmp_path):
    address, answered = server
    client, before = OpenAI(base_url=address, api_key=KEY), answered()
    model = LanguageModel(client, name=NAME, options=OPTIONS, cache=tmp_path)
    explainer = Explainer(model, CASE, target="Pistachio", **FIXED)
    result = explainer.explain()
    assert result.features[result.weights.argmax()] == "passages: 1"
    assert result.num_calls == model.calls == answered() - before <= 64

    prompt = "\n\n".join([*CASE["passages"][::2], CASE["question"]])
    direct = client.chat.completions.create(
        model=NAME, messages=[{"role": "user", "content": prompt}], **OPTIONS
    )
    assert explainer.generate(hide=["passages: 1"]) == direct.choices[0].message.content

    other, before = AsyncOpenAI(base_url=address, api_key="another"), answered()
    later = LanguageModel(other, name=NAME, options=OPTIONS, cache=tmp_path)
    assert explain(later, CASE, target="Pistachio", **FIXED) == result
    assert (later.calls, answered()) == (0, before)
    assert not any(KEY.encode() in one.read_bytes() for one in tmp_path.rglob("*") if one.is_file())


def test_an_async_client_stops_at_its_budget(server):
    address, answered = server
    client, before = AsyncOpenAI(base_url=address, api_key=KEY), answered()
    result = explain(LanguageModel(client, name=NAME, options=OPTIONS, budget=5), CASE, **FIXED)
    assert "Pistachio" in result.answer
    assert "budget of 5 requests ran out" in " ".join(result.notes)
    assert result.num_calls == answered() - before == 5


def test_the_manuals_example(server, request, tmp_path, monkeypatch):
    page = (request.config.rootpath / "docs/services.md").read_text("utf-8")
    start, rest = page.split("```python")[1].split("```")[0].split("http://127.0.0.1:8000/v1")
    monkeypatch.chdir(tmp_path)
    exec(start + server[0] + rest, scope := {})
    assert scope["widget"].explanation.weights.argmax() == 1


def test_a_request_that_the_server_rejects_is_sent_once(server):
    client = OpenAI(base_url=server[0], api_key=KEY, max_retries=0)
    model = LanguageModel(client, name=NAME, options={"extra_body": {"colour": "blue"}})
    with pytest.raises(RuntimeError, match=r"The model failed on .*Error code: 422"):
        explain(model, CASE, **FIXED)
    # The whole prompt and the bare question go out together, and neither is sent again.
    assert model.calls == 2
