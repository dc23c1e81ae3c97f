# From the clone's root: docker compose -f deploy/compose.yaml up -d
#
# For PostgreSQL, put these in .env, with a password of your own:
#   DATABASE_URL=postgres://sente@postgres/sente
#   PGPASSWORD=...
# and run: docker compose -f deploy/compose.yaml --env-file .env --profile postgres up -d
name: sente

services:
  sente:
    build: ..
    image: sente # these names are those of the manual's docker commands
    container_name: sente
    env_file: ../.env
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 30s
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: sente
      POSTGRES_PASSWORD: ${PGPASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, sente]
      interval: 5s

volumes:
  data:
    name: sente
  postgres:
