# The site over HTTPS. Put DOMAIN=fate.example.org in a file called .env, beside this one, and run:
#   docker compose up --detach --build
name: shadowfate

services:
  site:
    build: .
    restart: unless-stopped
    init: true
    env_file:
      - path: .env # For any other setting in docs/hosting.md.
        required: false
    environment:
      SHADOWFATE_PUBLIC_URL: https://${DOMAIN:?Set DOMAIN to the name of the site, such as fate.example.org}
      # The site publishes no port, so only Caddy reaches it, over Docker's private network.
      SHADOWFATE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [site]
    environment:
      DOMAIN: ${DOMAIN}
      SITE: site:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
