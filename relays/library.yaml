description: Every bundled seed, in every domain, for ten round trips.
seeds: [../seeds]
round_trips: 10
