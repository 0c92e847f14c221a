"""What the data of each type of DNS record means."""

import re
from ipaddress import IPv6Address

# A letter for each token: i integer, n name, t time, 6 IPv6 address, s string. The rest are strings, unless
# the layout ends in h (hexadecimal) or b (base64), in which spaces may stand anywhere.
_LAYOUTS = {
    kind: layout
    for layout, kinds in {
        "": "A TXT SPF HINFO LOC APL ISDN X25 WKS GPOS NSAP NID L32 L64 EUI48 EUI64 IPSECKEY HIP AMTRELAY CSYNC AVC"
        " RESINFO WALLET NSEC3 NSEC3PARAM NINFO A6 NULL NXT",
        "6": "AAAA",
        "n": "NS CNAME DNAME PTR NSAP-PTR ALIAS ANAME MB MG MR NSEC",
        "nn": "RP MINFO",
        "in": "MX AFSDB RT KX LP SVCB HTTPS",
        "inn": "PX",
        "iiin": "SRV",
        "ssin": "DSYNC",
        "iisssn": "NAPTR",
        "nnitttt": "SOA",
        "i": "CAA",
        "ii": "URI",
        "iih": "SSHFP",
        "iiih": "DS CDS DLV TLSA SMIMEA ZONEMD",
        "iiib": "DNSKEY CDNSKEY KEY CERT",
        "siitssinb": "RRSIG SIG",
        "b": "OPENPGPKEY DHCID HHIT BRID",
    }.items()
    for kind in kinds.split()
}
_SOA_FIELDS = ("primary", "contact", "serial", "refresh", "retry", "expire", "minimum")
_UNITS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_TIME = re.compile(r"(?:[0-9]{1,10}[smhdw]){1,5}|[0-9]{1,10}")
_SPAN = re.compile(r"([0-9]+)([smhdw])")
_QUOTING = re.compile(r'"|\\([0-9]{3}|.)')


def is_type(kind: str) -> bool:
    return kind in _LAYOUTS or bool(re.fullmatch(r"TYPE[0-9]+", kind))


def absolute(name: str, origin: str) -> str:
    name = name.lower()
    if name == "@":
        return origin
    return name if name.endswith(".") else f"{name}.{origin.removeprefix('.')}"


def seconds(text: str) -> int | None:
    if not text[:1].isdigit() or not _TIME.fullmatch(text := text.lower()):
        return None
    return int(text) if text.isdigit() else sum([int(count) * _UNITS[unit] for count, unit in _SPAN.findall(text)])


def data_fields(kind: str, tokens: list[str], origin: str) -> dict[str, object]:
    layout = _LAYOUTS.get(kind, "")
    if tokens[:1] == ["\\#"]:  # the generic form of RFC 3597
        layout = "sih"
    values: list[object] = []
    for index, token in enumerate(tokens):
        form = layout[index : index + 1]
        if form in ("h", "b"):
            blob = "".join(tokens[index:])
            values.append(blob.lower() if form == "h" else blob)
            break
        values.append(_value(form, token, origin))
    if kind == "SOA" and len(values) == len(_SOA_FIELDS):
        return dict(zip(_SOA_FIELDS, values, strict=True))
    return {"data": values[0] if len(values) == 1 else tuple(values)}


def _value(form: str, token: str, origin: str) -> object:
    if form == "n":
        return absolute(token, origin)
    if (form == "t" or (form == "i" and token.isdigit())) and (number := seconds(token)) is not None:
        return number
    if form == "6":
        try:
            return str(IPv6Address(token))
        except ValueError:
            return token
    return _QUOTING.sub(_unquote, token) if "\\" in token else token.replace('"', "")


def _unquote(match: re.Match[str]) -> str:
    escaped = match[1] or ""
    return chr(int(escaped)) if len(escaped) == 3 else escaped
