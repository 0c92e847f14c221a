domain: libcatalog
files: [accessions.xml]
description: Three MARC 21 records from a local studies library, for a book, a map and an oral history.
origin: model-written
