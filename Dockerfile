FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/db/migrations db/migrations
COPY --from=build /app/dist dist
RUN ln -s /app/bin/nightdesk.js /usr/local/bin/nightdesk
# A worker answers on the same port as a web process, so that one check serves both.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4747 WORKER_PORT=4747
USER node
EXPOSE 4747
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4747/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["nightdesk"]
CMD ["web"]
