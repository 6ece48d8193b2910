# Rankbot on PostgreSQL. Put the tokens and POSTGRES_PASSWORD in .env: see docs/deployment.md.
services:
  bot:
    build: .
    env_file: .env
    environment:
      RANKBOT_DATABASE_URL: postgresql://rankbot@database/rankbot
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - backups:/data
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped
    stop_grace_period: 40s

  database:
    image: postgres:15
    environment:
      POSTGRES_USER: rankbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=rankbot]
      interval: 5s
    restart: unless-stopped

volumes:
  backups:
  database:
