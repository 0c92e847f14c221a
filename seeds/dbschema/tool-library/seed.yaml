domain: dbschema
files: [schema.sql]
description: The PostgreSQL schema of a neighbourhood tool library, with a view, a trigger and reference data.
origin: model-written
