"""The other tools, each called as its own documentation shows, with its defaults."""

import warnings

import numpy as np
from lime.lime_image import LimeImageExplainer
from lime.lime_tabular import LimeTabularExplainer
from lime.lime_text import LimeTextExplainer
from skimage.segmentation import slic

warnings.filterwarnings("ignore", module="lime|eli5|captum")
warnings.filterwarnings("ignore", "Prediction probabilties do not sum to 1")


def lime(
    model, x, data=None, *, samples, seed, labels=(1,), count=10, categorical=(), regions=None
):
    """lime's explanation. A `count` of None keeps every feature."""
    made = {"random_state": seed, "feature_selection": "auto" if count else "none"}
    asked = {"labels": labels, "num_samples": samples, "num_features": count or 10**6}
    if isinstance(x, str):
        return LimeTextExplainer(**made).explain_instance(x, model, **asked)
    if data is not None:
        explainer = LimeTabularExplainer(data, categorical_features=list(categorical), **made)
        return explainer.explain_instance(x, model, **asked)
    segmenter = None if regions is None else lambda _: regions
    return LimeImageExplainer(**made).explain_instance(
        x, model, top_labels=None, segmentation_fn=segmenter, **asked
    )


def lime_weights(explanation, label):
    """One weight for each feature, in lime's own order, and zero where it was not selected."""
    if hasattr(explanation, "segments"):
        d = explanation.segments.max() + 1
    elif words := getattr(explanation.domain_mapper, "indexed_string", None):
        d = words.num_words()
    else:
        d = len(explanation.domain_mapper.feature_names)
    weights = np.zeros(d)
    for feature, weight in explanation.local_exp[label]:
        weights[feature] = weight
    return weights


def eli5(model, text, data=None, *, samples, seed):
    from eli5.lime import TextExplainer

    return TextExplainer(n_samples=samples, random_state=seed).fit(text, model)


def captum(model, x, data=None, *, samples, seed):
    """captum has no segmenter and no reference rows, so it gets SLIC and the mean as a baseline."""
    import torch
    from captum._utils.models.linear_model import SkLearnRidge
    from captum.attr import Lime

    torch.manual_seed(seed)
    regions = (
        None if data is not None else torch.as_tensor(slic(x, 50, start_label=0))[None, ..., None]
    )
    baseline = x.mean() if data is None else torch.as_tensor(data.mean(axis=0)[None]).float()
    explainer = Lime(lambda batch: torch.as_tensor(model(batch.numpy())), SkLearnRidge())
    return explainer.attribute(
        torch.as_tensor(x[None]).float(),
        baselines=baseline,
        target=1,
        feature_mask=regions,
        n_samples=samples,
        perturbations_per_eval=100,
    )
