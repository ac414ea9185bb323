FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends git \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.lock /tmp/
RUN pip install --no-cache-dir --no-deps -r /tmp/requirements.lock

COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source && pip check && rm -rf /tmp/*

# No shell: dash would drop INPUT_GITHUB-TOKEN. -I: no file of the workspace can shadow a module.
ENTRYPOINT ["python", "-I", "-m", "evalbot", "action"]
