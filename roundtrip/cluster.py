"""Workers on a Dask cluster."""

from roundtrip.workers import Workers
from similarity import InputError


async def connect_cluster(address: str) -> Workers:
    raise InputError(f"Cannot reach {address}.")
