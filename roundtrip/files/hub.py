"""Data sets on the Hugging Face Hub."""

from pathlib import Path

from similarity import InputError


def fetch_data_set_file(repository: str, file: str, revision: str | None = None) -> Path:
    """A file of a data set, from the Hub's cache or else downloaded into it."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(repository, file, repo_type="dataset", revision=revision))
    except Exception as error:  # which ones depends on the release, and on its HTTP client
        cause = str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
        raise InputError(
            f"Could not fetch {file} of the data set {repository} from the Hugging Face Hub ({cause}). "
            "Check the network, or download the file and give its path instead."
        ) from None
