release: node bin/nightdesk.js migrate
web: HOST=0.0.0.0 node bin/nightdesk.js web
worker: node bin/nightdesk.js worker
