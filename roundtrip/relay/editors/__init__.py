"""The ways in which a step can be carried out."""

from roundtrip.relay.editors.choice import EditorChoice as EditorChoice
