import roundtrip
from tests.support.talk import faithful

KEY = "sk-loopback-0123456789"


def steps():
    return roundtrip.load("run").steps


def earned():
    return steps()["earned"].dropna().tolist()


def discarded():
    return roundtrip.load("run").counts()["discarded"].sum()


def at_call(number, fault):
    return lambda asked: fault(asked) if asked.number == number else faithful(asked)
