"""Word, Excel and PowerPoint files, which are zipped packages of XML parts."""

EXTENSIONS = {
    "docx": (".docx", ".docm", ".dotx"),
    "xlsx": (".xlsx", ".xlsm", ".xltx"),
    "pptx": (".pptx", ".pptm", ".potx"),
}


def is_office_name(name: str) -> bool:
    return name.lower().endswith(sum(EXTENSIONS.values(), ()))
