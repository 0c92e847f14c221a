"""Tiny COMET models with random weights. Their scores test the plumbing only."""

import pytest


@pytest.fixture(scope="session")
def checkpoints(tmp_path_factory):
    pytest.importorskip("comet")
    import pytorch_lightning
    import torch
    import transformers
    import yaml
    from comet.models import ReferencelessRegression, RegressionMetric, UnifiedMetric

    folder = tmp_path_factory.mktemp("comet")
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    tokenizer.save_pretrained(folder / "encoder")
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 16}
    config = transformers.XLMRobertaConfig(vocab_size=len(tokenizer), max_position_embeddings=514, **sizes)
    config.save_pretrained(folder / "encoder")
    shared = {"pretrained_model": str(folder / "encoder"), "load_pretrained_weights": False, "hidden_sizes": [8]}
    torch.manual_seed(0)
    models = {
        "regression": RegressionMetric(**shared),
        "referenceless": ReferencelessRegression(**shared),
        "unified": UnifiedMetric(input_segments=["mt", "src"], **shared),
    }
    for name, model in models.items():
        (folder / name / "checkpoints").mkdir(parents=True)
        (folder / name / "hparams.yaml").write_text(yaml.safe_dump(dict(model.hparams)))
        saved = {"state_dict": model.state_dict(), "hyper_parameters": dict(model.hparams)}
        saved["pytorch-lightning_version"] = pytorch_lightning.__version__
        torch.save(saved, folder / name / "checkpoints" / "model.ckpt")
    return {name: folder / name for name in models}
