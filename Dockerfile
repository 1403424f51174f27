FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/wolfcast \
    uv sync --frozen --no-dev --no-editable --compile-bytecode --no-cache

FROM python:3.12-slim
RUN useradd --create-home wolfcast && install -d -o wolfcast -m 700 /data
COPY --from=build /opt/wolfcast /opt/wolfcast
ENV PATH=/opt/wolfcast/bin:$PATH WOLFCAST_HOME=/data HF_HOME=/data/models WOLFCAST_LOG_FORMAT=json
USER wolfcast
WORKDIR /home/wolfcast
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["wolfcast"]
CMD ["serve", "--host", "0.0.0.0"]
