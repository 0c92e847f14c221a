# syntax=docker/dockerfile:1.7

# Digitisation service for the Marlcombe herbarium: takes raw captures from the
# copy stand, reads the barcode and label, and cuts tiles for the viewer.
#
#   docker build --target test .
#   docker build --build-arg REVISION=$(git rev-parse HEAD) -t sheetscan .

ARG PYTHON_VERSION=3.12.6
ARG DEBIAN_RELEASE=bookworm

FROM debian:${DEBIAN_RELEASE}-slim AS vips
# The distribution's libvips is too old for the JPEG XL masters.
ARG VIPS_VERSION=8.15.3
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      build-essential ca-certificates curl meson ninja-build pkg-config xz-utils \
 && apt-get install -y --no-install-recommends \
      libglib2.0-dev libexpat1-dev libjpeg62-turbo-dev libtiff-dev \
      liblcms2-dev libjxl-dev libarchive-dev libexif-dev \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /usr/src
COPY vendor/vips.sha256 ./
RUN curl -fsSLO --retry 4 "https://mirror.example.org/vips/vips-${VIPS_VERSION}.tar.xz" \
 && sha256sum --check vips.sha256 \
 && tar -xf "vips-${VIPS_VERSION}.tar.xz" --strip-components=1 \
 && meson setup out --prefix=/opt/vips --libdir=lib --buildtype=release \
      -Dintrospection=disabled -Dmagick=disabled -Dexamples=false \
 && meson compile -C out -j 3 \
 && meson install -C out --strip

FROM --platform=$BUILDPLATFORM node:20.17-alpine3.20 AS viewer
WORKDIR /viewer
COPY viewer/package.json viewer/package-lock.json ./
RUN --mount=type=cache,target=/root/.npm npm ci --no-audit --ignore-scripts
COPY viewer/ ./
# Source maps would triple the size, and the reading room is on a slow line.
ENV NODE_OPTIONS=--max-old-space-size=1536 VITE_SOURCEMAP=false
RUN npm run build -- --base=/sheets/ \
 && find dist -name '*.js' -size +8k -exec gzip -9 -k {} +

FROM python:${PYTHON_VERSION}-slim-${DEBIAN_RELEASE} AS base
ENV PYTHONUNBUFFERED=1 \
    PYTHONDONTWRITEBYTECODE=1 \
    LANG=C.UTF-8 \
    PATH="/opt/venv/bin:/opt/vips/bin:$PATH"
# Latin and German cover most typed labels. Fraktur is for the exchange
# sets of the 1880s, about 4,100 sheets.
RUN --mount=type=cache,target=/var/cache/apt,sharing=locked \
    apt-get update \
 && apt-get install -y --no-install-recommends \
      tesseract-ocr tesseract-ocr-lat tesseract-ocr-deu tesseract-ocr-frk \
 && apt-get install -y --no-install-recommends \
      libglib2.0-0 libexpat1 libjpeg62-turbo libtiff6 liblcms2-2 libjxl0.7 \
      libarchive13 libexif12 libzbar0 libdmtx0b libimage-exiftool-perl tini \
 && rm -rf /var/lib/apt/lists/*
COPY --from=vips /opt/vips /opt/vips
RUN echo /opt/vips/lib > /etc/ld.so.conf.d/vips.conf && ldconfig

FROM base AS dependencies
WORKDIR /build
COPY requirements.lock ./
RUN --mount=type=cache,target=/root/.cache/pip \
    --mount=type=secret,id=pip_conf,target=/etc/pip.conf \
    python -m venv /opt/venv \
 && pip install --require-hashes -r requirements.lock
COPY pyproject.toml README.md ./
COPY sheetscan/ sheetscan/
RUN pip install --no-deps . && pip check

FROM dependencies AS test
COPY requirements-test.lock ./
RUN pip install --require-hashes -r requirements-test.lock
COPY tests/ tests/
# The colour test needs the real target shot, which is 212 MB, hence the mount.
RUN --network=none --mount=type=bind,source=fixtures,target=/fixtures \
    pytest -q tests --fixtures-dir /fixtures --max-delta-e 2.3

# For the workroom laptop, where a new camera profile is made each June.
FROM dependencies AS calibrate
RUN apt-get update \
 && apt-get install -y --no-install-recommends argyll dcraw gphoto2 usbutils \
 && rm -rf /var/lib/apt/lists/*
COPY profiles/target-140.cie profiles/target-140.cht /opt/target/
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
RUN scanin -? 2>&1 | grep -q Version || test -x /usr/bin/scanin
ENV TARGET_DIR=/opt/target WHITE_PATCH=E5 LAMP_KELVIN=5300
WORKDIR /shots
# The lamps drift for the first quarter of an hour.
CMD sheetscan calibrate --warm-up 900 --frames 5 --out "/shots/copystand-$(date +%Y-%m).icc"

# Run nightly. Only barcoded, checked sheets are published, without localities
# for the protected genera.
FROM base AS export
COPY --from=dependencies /opt/venv /opt/venv
COPY deploy/meta.xml deploy/eml.xml /etc/sheetscan/archive/
ENV INSTITUTION_CODE=MBT COORDINATE_GRID_KM=10
USER 65534:1207
ENTRYPOINT ["sheetscan", "export", "--format", "dwca", "--status", "checked"]

FROM base AS runtime
ARG REVISION=unknown
LABEL org.opencontainers.image.title="sheetscan" \
      org.opencontainers.image.description="Herbarium sheet ingest, OCR and tiling" \
      org.opencontainers.image.vendor="Marlcombe Botanical Trust" \
      org.opencontainers.image.source="https://git.example.org/herbarium/sheetscan" \
      org.opencontainers.image.revision=$REVISION

# 1207 is the group that owns the capture share. Files made under any other
# cannot be moved by the volunteers.
RUN groupadd --gid 1207 imaging \
 && useradd --uid 1850 --gid imaging --no-create-home --shell /usr/sbin/nologin scan \
 && install -d -o scan -g imaging -m 2775 /data/incoming /data/masters /data/tiles

COPY --from=dependencies /opt/venv /opt/venv
COPY --from=viewer --chown=scan:imaging /viewer/dist /srv/viewer
COPY profiles/copystand-2024-06.icc /usr/share/color/icc/copystand.icc
ADD vendor/plant-names-2024.tar.gz /usr/share/sheetscan/names/
COPY --chmod=0755 deploy/wait-for-share.sh /usr/local/bin/wait-for-share

COPY <<EOF /etc/sheetscan/ingest.ini
[barcode]
pattern = ^MBT[0-9]{7}
corner = bottom-left
[master]
ppi = 600
tile_px = 512
[ocr]
languages = lat+deu+eng
min_confidence = 0.62
EOF

# Tesseract starts a thread for every core and then fights the workers for them.
ENV OMP_THREAD_LIMIT=1
ENV VIPS_CONCURRENCY=2 VIPS_DISC_THRESHOLD=750m
ENV SHEETSCAN_CONFIG=/etc/sheetscan/ingest.ini \
    SHEETSCAN_CATALOGUE=https://catalogue.example.org/api/v2 \
    SHEETSCAN_HIDE_LOCALITY="Cypripedium Epipogium Trichomanes"

USER scan:imaging
WORKDIR /data
VOLUME ["/data/masters", "/data/tiles"]
# Viewer, then metrics
EXPOSE 8410 9464/tcp

HEALTHCHECK --interval=45s --timeout=6s --start-period=90s --retries=4 \
  CMD ["sheetscan", "ping", "--port", "8410", "--max-backlog", "350"]

# SIGINT lets a worker finish the sheet it has open; SIGTERM leaves half a pyramid.
STOPSIGNAL SIGINT
ENTRYPOINT ["tini", "-g", "--", "wait-for-share", "/data/incoming"]
CMD ["sheetscan", "serve", "--workers", "3", "--listen", "0.0.0.0:8410"]
