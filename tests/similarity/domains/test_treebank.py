import similarity
from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """\
# sent_id = a
# text = We can't swim.
# speaker = Ines
1|We|we|PRON|PRP|Case=Nom;Number=Plur|4|nsubj|4:nsubj|_
2-3|can't|_|_|_|_|_|_|_|_
2|ca|can|AUX|MD|_|4|aux|4:aux|_
3|n't|not|PART|RB|_|4|advmod|4:advmod|_
4|swim|swim|VERB|VB|_|0|root|0:root|SpaceAfter=No
5|.|.|PUNCT|.|_|4|punct|4:punct|_

# sent_id = b
# text = Tom rows, Ann too
# checked twice
1|Tom|Tom|PROPN|NNP|_|2|nsubj|2:nsubj|_
2|rows|row|VERB|VBZ|_|0|root|0:root|SpaceAfter=No
3|,|,|PUNCT|,|_|4|punct|4.1:punct|_
4|Ann|Ann|PROPN|NNP|_|2|conj|4.1:nsubj|_
4.1|rows|row|VERB|VBZ|_|_|_|2:conj|_
5|too|too|ADV|RB|_|4|orphan|4.1:advmod|_
""".replace("|", "\t").replace(";", "|")


def test_renumbering_after_a_dropped_word_costs_only_that_word():
    before = "1 Oh oh INTJ _ _ 3 discourse _ _\n2 we we PRON _ _ 3 nsubj _ _\n3 go go VERB _ _ 0 root _ _"
    after = "1 we we PRON _ _ 2 nsubj _ _\n2 go go VERB _ _ 0 root _ _"
    result = similarity.compare(before.replace(" ", "\t"), after.replace(" ", "\t"), "treebank")
    assert [each.change for each in result.differences] == ["deleted"]


class TestTreebank(Meaning):
    domain = "treebank"
    document = DOCUMENT
    half = cut_at("# sent_id = b")
    equivalent = {
        "features in another order": swap("Case=Nom|Number=Plur", "Number=Plur|Case=Nom"),
        "attribute first": both(swap("# speaker = Ines\n", ""), swap("# sent_id", "# speaker = Ines\n# sent_id")),
        "no spaces in an attribute": swap("# speaker = ", "#speaker="),
    }
    harmful = {
        "another head": (swap("4\tadvmod", "2\tadvmod"), "altered"),
        "enhanced relation": (swap("4.1:nsubj", "4.1:obj"), "altered"),
        "misc lost": (swap("SpaceAfter=No", "_"), "altered"),
        "multiword token lost": (swap("2-3\tcan't" + "\t_" * 8 + "\n", ""), "deleted"),
        "smart quote": (swap("\tn't", "\tn’t"), "altered"),
        "spaces for tabs": (swap("\t", " ", -1), "altered broken"),
        "sentences run together": (swap("\n\n", "\n"), "broken"),
        "extra sentence": (lambda text: text + "\n1\tYes\tyes\tINTJ\tUH\t_\t0\troot\t_\t_\n", "invented"),
        "cut inside a word": (cut_at("\torphan"), "deleted invented broken"),
        "rest unchanged": (cut_at("# sent_id = b", "... rest unchanged ..."), "deleted invented broken"),
    }
