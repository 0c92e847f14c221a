# Booking system for the Skarvøy ferry, as it runs on the harbour office server.
# Bring it up with `docker compose --profile night up -d` in winter: the freight
# manifest job is only needed while the 04:50 sailing is in the timetable.
name: skarvoy-ferry

x-logging: &logging
  driver: local
  options:
    max-size: 20m
    max-file: "7"

x-app-env: &app-env
  TZ: Europe/Oslo
  HOME_COUNTRY: "NO"
  OPERATOR_CODE: "007"  # as issued by the county; the zeros are part of it
  DATABASE_URL: postgresql://booking@db:5432/booking
  REDIS_URL: redis://queue:6379/2

services:
  proxy:
    image: caddy:2.8.4-alpine
    restart: always
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - caddy-data:/data
      - ./public:/srv/public:ro
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    networks: [front]
    depends_on: [web]
    logging: *logging

  web:
    image: registry.example.org/ferry/booking:${BOOKING_TAG:-4.11.2}
    restart: unless-stopped
    command: [gunicorn, booking.wsgi, --bind, "0.0.0.0:8000", --workers, "5", --timeout, "45"]
    environment:
      <<: *app-env
      ALLOWED_HOSTS: ferje.example.org,kai.example.org
      # Deck space is sold in lane metres. The boat has 186; the rest is held
      # back for the ambulance and the milk lorry.
      SELLABLE_LANE_METRES: 161.5
      MAX_PASSENGERS: 147
      HOLD_MINUTES: 12
      RESIDENT_DISCOUNT: 0.5
    secrets: [db_password, card_gateway_key]
    networks: [front, back]
    depends_on:
      db:
        condition: service_healthy
      migrate:
        condition: service_completed_successfully
    healthcheck:
      test: [CMD, curl, -fsS, "http://localhost:8000/healthz"]
      interval: 20s
      timeout: 4s
      retries: 3
      start_period: 35s
    deploy:
      resources:
        limits: {cpus: "1.5", memory: 900M}
    logging: *logging

  migrate:
    image: registry.example.org/ferry/booking:${BOOKING_TAG:-4.11.2}
    restart: "no"
    command: python manage.py migrate --noinput
    environment: *app-env
    secrets: [db_password]
    networks: [back]
    depends_on:
      db:
        condition: service_healthy

  # Sends the cancellation texts. One worker only: the SMS gateway drops
  # everything for a minute if it sees more than eight messages a second.
  notifier:
    image: registry.example.org/ferry/booking:${BOOKING_TAG:-4.11.2}
    restart: unless-stopped
    command: >-
      celery -A booking worker --queues sms,mail
      --concurrency 1 --max-tasks-per-child 400
    environment:
      <<: *app-env
      SMS_SENDER: Skarvoyferja
      SMS_PER_SECOND: 6
      QUIET_HOURS: "22:30-05:15"
      WIND_WARNING_MS: 17.2  # gale; the master decides, we only warn
    secrets:
      - db_password
      - source: sms_token
        target: gateway_token
    stop_grace_period: 1m30s
    networks: [back, front]
    logging: *logging

  manifest:
    image: registry.example.org/ferry/manifest:0.9.7
    profiles: [night]
    restart: on-failure:4
    environment:
      <<: *app-env
      RUN_AT: "10 4 * * 1-5"
      PRINTER: ipp://bridge-printer.example.org/ipp/print
      DANGEROUS_GOODS_COPIES: 3
    read_only: true
    tmpfs:
      - /tmp:size=64m
    secrets: [db_password]
    networks: [back, front]

  db:
    # Do not move to 17 before the ticket machines' driver has been replaced.
    image: postgres:15.8-bookworm
    restart: always
    shm_size: 256mb
    command:
      - postgres
      - -c
      - max_connections=60
      - -c
      - log_min_duration_statement=750
    environment:
      POSTGRES_USER: booking
      POSTGRES_PASSWORD_FILE: /run/secrets/db_password
      POSTGRES_INITDB_ARGS: --locale-provider=icu --icu-locale=nb-NO
    volumes:
      - type: volume
        source: db-data
        target: /var/lib/postgresql/data
      - type: bind
        source: /mnt/nas/ferry-wal
        target: /wal-archive
        bind:
          create_host_path: false  # fail loudly if the NAS is not mounted
    secrets: [db_password]
    networks: [back]
    healthcheck:
      test: pg_isready -U booking -d booking
      interval: 5s
      retries: 12
    logging: *logging

  queue:
    image: redis:7.2.5-alpine
    restart: always
    command: redis-server --appendonly yes --maxmemory 96mb --maxmemory-policy noeviction
    volumes:
      - queue-data:/data
    networks: [back]

  quay-sign:
    image: registry.example.org/ferry/sign:2.3.0
    restart: unless-stopped
    devices:
      - /dev/ttyUSB0:/dev/sign
    group_add: [dialout]
    environment:
      BAUD: 19200
      LINES: 3
      IDLE_TEXT: "Neste avgang / Next departure"
      FEED: http://web:8000/api/departures?quay=ytre&limit=3
    networks: [back]

  # Listens to the boat's AIS transponder, so that the sign can say "delayed"
  # before anyone has rung the office.
  ais:
    image: registry.example.org/ferry/ais-watch:1.6.1
    restart: unless-stopped
    ports:
      - target: 10110
        published: "10110"
        protocol: udp
    environment:
      QUAY_INNER: "66.4127,12.8391"
      QUAY_OUTER: "66.4682,12.6014"
      ALONGSIDE_WITHIN_M: 85
      CROSSING_MINUTES: 38
      LATE_AFTER_MINUTES: 7
      REDIS_URL: redis://queue:6379/5
    cap_drop: [ALL]
    networks: [front, back]
    logging:
      driver: local
      options:
        max-size: 5m  # a sentence every two seconds adds up

  backup:
    image: restic/restic:0.17.1
    profiles: [tools]
    hostname: havnekontor
    entrypoint: [/bin/sh, -ec]
    command:
      - |
        restic backup /wal --tag wal --one-file-system
        restic forget --keep-daily 21 --keep-monthly 60 --prune
    environment:
      RESTIC_REPOSITORY: sftp:ferje@backup.example.org:/vault/booking
      RESTIC_PASSWORD_COMMAND: cat /root/.ssh/restic
    volumes:
      - /mnt/nas/ferry-wal:/wal:ro
      - ./secrets/ssh:/root/.ssh:ro
    networks: [front]

configs:
  caddyfile:
    content: |
      ferje.example.org, kai.example.org {
        encode zstd gzip
        handle_path /rutetabell/* {
          root * /srv/public
          file_server
        }
        reverse_proxy web:8000
      }

networks:
  front: {}
  back:
    internal: true
    ipam:
      config:
        - subnet: 172.29.14.0/24  # the default range collides with the boat's VPN

volumes:
  caddy-data:
  queue-data:
  db-data:
    labels:
      org.example.backup: nightly

secrets:
  db_password:
    file: ./secrets/db_password
  card_gateway_key:
    file: ./secrets/card_gateway_key
  sms_token:
    environment: SMS_TOKEN
