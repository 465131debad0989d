# From the repository's root:
#   docker build -f deploy/Dockerfile -t skilld .
#   docker run -d --name skilld -p 127.0.0.1:7400:7400 -v skilld:/var/lib/skilld skilld
#   export SKILLD_TOKEN=$(docker exec skilld cat /var/lib/skilld/admin.token)

FROM debian:12-slim AS build
WORKDIR /src
COPY . .
RUN ./dev build && strip build/release/bin/skilld build/release/bin/skillctl

FROM debian:12-slim
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      libc-ares2 libfmt9 libicu72 liblz4-1 libre2-9 libsnappy1v5 libspdlog1.10 libssl3 libzstd1 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin skilld \
 && install -d -o skilld -g skilld -m 0700 /var/lib/skilld
COPY --from=build /src/build/release/bin/skilld /src/build/release/bin/skillctl /usr/local/bin/
USER 10001
ENV SKILLD_DATA_DIR=/var/lib/skilld
VOLUME /var/lib/skilld
EXPOSE 7400
ENTRYPOINT ["skilld"]
# A container's port is reachable only from its own network until it is published. Calls are not
# encrypted, so publish it on loopback or a private network.
CMD ["--listen", "0.0.0.0:7400", "--allow-plaintext"]
