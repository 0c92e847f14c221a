domain: docker
files: [Dockerfile]
description: A multi-stage image for a herbarium's specimen digitisation service.
origin: model-written
