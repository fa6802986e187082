"""Models that write, with random weights, and the plain calls that they are checked against."""

import pytest

torch = pytest.importorskip("torch")
hf = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")

PROMPT = "the cat sat on a warm mat"
CHAT = (
    "{% for m in messages %}<{{ m.role }}>{{ m.content }}\n{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)
SIZES = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2}
WIDE = SIZES | {"intermediate_size": 16, "num_key_value_heads": 2}
TWO_STACKS = {
    f"{stack}_{name}": size
    for stack in ("encoder", "decoder")
    for name, size in {"layers": 1, "attention_heads": 2, "ffn_dim": 16}.items()
} | {"d_model": 16, "init_std": 0.5}
CAUSAL = {
    "gpt2": SIZES | {"n_positions": 160},
    "llama": WIDE,
    "mistral": WIDE | {"sliding_window": 12},
    "gemma2": WIDE | {"sliding_window": 400, "head_dim": 8},
    "bloom": SIZES,
    "mamba": {"hidden_size": 16, "num_hidden_layers": 1, "state_size": 4},
}
ENCODER_DECODER = {
    "t5": {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 1, "num_heads": 2},
    "bart": TWO_STACKS | {"max_position_embeddings": 160},
}


def tokenizer():
    """Bytes and a few words, with no token to pad with."""
    inner = tokenizers.ByteLevelBPETokenizer()
    inner.train_from_iterator(
        [PROMPT] * 3, 275, special_tokens=["<s>", "</s>"], show_progress=False
    )
    made = hf.PreTrainedTokenizerFast(tokenizer_object=inner, bos_token="<s>", eos_token="</s>")
    made.chat_template = CHAT
    return made


def pair(family="gpt2", seed=0):
    torch.manual_seed(seed)
    words, causal = tokenizer(), family in CAUSAL
    marks = {"bos_token_id": 0, "eos_token_id": 1, "pad_token_id": None if causal else 1}
    marks |= {"initializer_range": 0.5} if causal else {"decoder_start_token_id": 0}
    sizes = (CAUSAL | ENCODER_DECODER)[family]
    config = hf.AutoConfig.for_model(family, vocab_size=len(words), **marks, **sizes)
    model = (hf.AutoModelForCausalLM if causal else hf.AutoModelForSeq2SeqLM).from_config(config)
    model.generation_config.max_new_tokens = 5
    model.generation_config.forced_eos_token_id = None
    # Lone bytes would all be shown as one replacement character.
    model.generation_config.suppress_tokens = [
        one for one in range(len(words)) if one < 2 or not words.decode(one).strip().isalpha()
    ]
    return model.eval(), words


def encoded(model, words, prompt):
    if not isinstance(prompt, str):
        prompt = words.apply_chat_template(prompt, tokenize=False, add_generation_prompt=True)
    return words(prompt)["input_ids"] or [int(model.config.is_encoder_decoder)]


def generated(model, words, prompt):
    """The ids that the model writes."""
    ids = torch.tensor([encoded(model, words, prompt)])
    whole = model.generate(ids, attention_mask=torch.ones_like(ids), do_sample=False)[0]
    return whole[1 if model.config.is_encoder_decoder else ids.shape[1] :].tolist()


def log_probabilities(model, words, prompt, answer):
    """Those of each of the answer's ids, from one plain forward pass."""
    ids = encoded(model, words, prompt)
    with torch.no_grad():
        if model.config.is_encoder_decoder:
            logits = model(torch.tensor([ids]), labels=torch.tensor([answer])).logits[0]
        else:
            logits = model(torch.tensor([ids + answer])).logits[0, len(ids) - 1 : -1]
    return logits.log_softmax(-1)[range(len(answer)), answer].numpy()


def counted(model):
    """A list that gains the number of tokens in each batch that the model embeds."""
    counts = []
    for part in model.modules():
        if isinstance(part, torch.nn.Embedding) and len(part.weight) == model.config.vocab_size:
            part.register_forward_hook(lambda _, given, __: counts.append(given[0].numel()))
    return counts
