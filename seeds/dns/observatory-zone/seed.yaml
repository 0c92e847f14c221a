domain: dns
files: [observatory.zone]
description: The zone of a hilltop observatory, with mail, instruments and a delegation.
origin: model-written
