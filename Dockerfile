FROM python:3.12-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --uid 10001 --user-group --home-dir /data shadowfate \
    && install --directory --owner 10001 --mode 700 /data

WORKDIR /source
# The packages come first, so that a new release of the site alone builds quickly.
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . ./
RUN pip install --no-cache-dir --constraint requirements.txt ".[postgresql]"

USER 10001
WORKDIR /data
ENV SHADOWFATE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=5m --timeout=10s \
    CMD ["python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health/')"]
CMD ["shadowfate", "serve", "--host", "0.0.0.0", "--port", "8000"]
