domain: vector
files: [site-plan.svg]
description: The noticeboard plan of an allotment site, with plots, a pond, taps and a key.
origin: model-written
