domain: dbschema
files: [schema.sql]
description: The opening of tool-library, cut to about 500 tokens.
origin: model-written
