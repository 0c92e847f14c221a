from tests.support.meaning import Meaning, both, cut_at, swap

DOCUMENT = """provider "aws" {
  region = "eu-north-1"
}
provider "aws" {
  alias  = "backup"
  region = "eu-west-1"
}
locals {
  name = "${lookup(var.names, "a#b")}-gate"
}
locals {
  share = 0.25
}
# Only the office may connect
resource "aws_security_group" "gate" {
  tags = { Team = "gates", Tier = "edge" }
  zones = var.wide ? ["a", "b"] : []
  ingress {
    port = 22
  }
  ingress {
    port = 443
  }
  script = <<-EOT
    echo up
  EOT
}
"""


class TestInfra(Meaning):
    domain = "infra"
    document = DOCUMENT
    equivalent = {
        "locals merged": swap("}\nlocals {\n  share = 0.25", "  share=0.250"),
        "object on several lines": swap('{ Team = "gates", Tier = "edge" }', '{\n"Tier": "edge"\nTeam = "gates"\n}'),
        "trailing comma": swap('["a", "b"]', '[\n"a",\n"b",\n]'),
        "comment style": swap("# Only", "// Only"),
        "heredoc marker and indentation": both(swap("EOT", "END", -1), swap("    echo", "echo")),
    }
    harmful = {
        "first of two providers": (swap("eu-north-1", "eu-north-2"), "altered"),
        "first of two locals": (swap("-gate", "-door"), "altered"),
        "regions swapped": (both(swap("eu-west", "eu-north"), swap("eu-north", "eu-west")), "altered"),
        "rounded": (swap("0.25", "0.3"), "altered"),
        "reference to text": (swap("var.wide", '"var.wide"'), "altered"),
        "nested block dropped": (swap("  ingress {\n    port = 22\n  }\n", ""), "deleted"),
        "smart quotes": (swap('"edge"', "“edge”"), "altered"),
        "truncated": (cut_at("  ingress"), "deleted broken"),
        "rest unchanged": (cut_at("resource", "... rest unchanged ..."), "deleted invented broken"),
    }

    def half(text):
        return text[: text.index("resource")]
