domain: dbschema
files: [schema.sql]
description: The opening of tool-library, cut to about 1,000 tokens.
origin: model-written
