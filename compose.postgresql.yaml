# Adds PostgreSQL to compose.yaml. To use it, put these in .env as well:
#   COMPOSE_FILE=compose.yaml:compose.postgresql.yaml
#   POSTGRES_PASSWORD=a-long-password
services:
  site:
    environment:
      DATABASE_URL: postgresql://shadowfate@postgresql/shadowfate
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD to a long password}
    depends_on:
      postgresql:
        condition: service_healthy

  postgresql:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: shadowfate
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, shadowfate]
      interval: 5s
      retries: 24

volumes:
  database:
