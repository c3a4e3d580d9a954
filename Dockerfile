FROM node:24-slim
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts && npm run build && npm prune --omit=dev --ignore-scripts \
  && ln -s /app/bin/nightdesk.js /usr/local/bin/nightdesk
USER node
ENTRYPOINT ["nightdesk"]
CMD ["web"]
