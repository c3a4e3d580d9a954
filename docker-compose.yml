# Web and worker processes on their own Postgres and Redis. docs/running.md explains it.
x-nightdesk: &nightdesk
  build: .
  restart: unless-stopped
  # Calls in flight get 20 seconds to finish. The health check is the Dockerfile's.
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://nightdesk:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to letters and digits}@postgres/nightdesk
    REDIS_URL: redis://redis:6379
    NIGHTDESK_URL: ${NIGHTDESK_URL:-http://127.0.0.1:4747}
    METRICS_TOKEN: ${METRICS_TOKEN:-}
    SLACK_BOT_TOKEN: ${SLACK_BOT_TOKEN:-}
    SLACK_APP_TOKEN: ${SLACK_APP_TOKEN:-}
    SLACK_SIGNING_SECRET: ${SLACK_SIGNING_SECRET:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  web:
    <<: *nightdesk
    command: web
    ports:
      - 127.0.0.1:4747:4747

  worker:
    <<: *nightdesk
    command: worker

  # A newer Postgres cannot open this volume. docs/running.md has the steps to move to one.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: nightdesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U nightdesk
      interval: 2s
      retries: 30

  # It carries only ids, and Postgres can refill it, so it keeps nothing on disk.
  redis:
    image: redis:8
    restart: unless-stopped
    command: redis-server --save ""
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

volumes:
  postgres:
