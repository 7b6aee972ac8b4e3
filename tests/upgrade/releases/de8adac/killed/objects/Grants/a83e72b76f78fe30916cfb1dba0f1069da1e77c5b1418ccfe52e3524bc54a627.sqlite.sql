BEGIN TRANSACTION;
CREATE TABLE access_tokens (
        hash TEXT PRIMARY KEY,
        grant_id TEXT NOT NULL,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "access_tokens" VALUES('402bbd2019460cc598346fe08d2cba5d0a9545b454b19b2edcf47ca7d8ce3bdb','ec8120e570947892e597c78ec49cbeaa',1798566345);
INSERT INTO "access_tokens" VALUES('b89713fead3a4f49aeba4828600d9aae99f70a5dcc2b20ba842fb096c032df88','150e1cf7da6f361d6a8e180b76484a15',1798566345);
CREATE TABLE attempts (
        kind TEXT NOT NULL,
        sender TEXT NOT NULL,
        count INTEGER NOT NULL,
        expires_at INTEGER NOT NULL,
        PRIMARY KEY (kind, sender)
    ) WITHOUT ROWID;
INSERT INTO "attempts" VALUES('client','2001:db8:2::/64',0,1798562805);
INSERT INTO "attempts" VALUES('client','unknown',0,1798562805);
CREATE TABLE clients (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        redirect_uris TEXT NOT NULL,
        secret_hash TEXT,
        saved_at INTEGER NOT NULL,
        sender TEXT,
        expires_at INTEGER
    ) WITHOUT ROWID;
INSERT INTO "clients" VALUES('6ceef1fa201e3cc06cafaa2aeba4a4fb','kitesurf command line','["http://127.0.0.1/callback"]',NULL,1798562745,NULL,NULL);
INSERT INTO "clients" VALUES('fbbf10428dad72134cf10b42a99a5776','Test client','["http://127.0.0.1:4000/callback"]',NULL,1798562745,NULL,NULL);
CREATE TABLE codes (
        hash TEXT PRIMARY KEY,
        client_id TEXT NOT NULL,
        redirect_uri TEXT NOT NULL,
        redirect_uri_was_sent INTEGER NOT NULL,
        code_challenge TEXT NOT NULL,
        resource TEXT NOT NULL,
        grant_id TEXT,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "codes" VALUES('204336e065d18d82f0a8c5036ead0a3e651e29a3110a4a3e01847f0a6777e5d6','fbbf10428dad72134cf10b42a99a5776','http://127.0.0.1:4000/callback',1,'XDw3JdMFXsByg89TBfYSvRQdGQ17nHygFHi8cAUyBho','http://127.0.0.1:39375/mcp','150e1cf7da6f361d6a8e180b76484a15',1798563045);
INSERT INTO "codes" VALUES('e1f12d2a20f1bd0f7b5f844eaef27efe392e777ea6e0078183eff95d0676c2d0','6ceef1fa201e3cc06cafaa2aeba4a4fb','http://127.0.0.1/callback',1,'jWHCeqLtzn4RwkOscjUBv35L8hvpGntfPygyP6Rfq3I','http://127.0.0.1:39375/mcp','ec8120e570947892e597c78ec49cbeaa',1798563045);
CREATE TABLE grants (
        id TEXT PRIMARY KEY,
        client_id TEXT NOT NULL,
        redirect_uri TEXT NOT NULL,
        resource TEXT NOT NULL,
        refresh_hash TEXT,
        previous_refresh_hash TEXT,
        created_at INTEGER NOT NULL,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "grants" VALUES('150e1cf7da6f361d6a8e180b76484a15','fbbf10428dad72134cf10b42a99a5776','http://127.0.0.1:4000/callback','http://127.0.0.1:39375/mcp','9ac11a5f9fd16f98fa02b6e06f79d6af3000d859f9287fcdbd60cdd4f2f80e23',NULL,1798562745,1801154745);
INSERT INTO "grants" VALUES('ec8120e570947892e597c78ec49cbeaa','6ceef1fa201e3cc06cafaa2aeba4a4fb','http://127.0.0.1/callback','http://127.0.0.1:39375/mcp','ac8a70b1cf3154515efe490ca7b206d1fc7671a3cbebd26405fb4d38b5409520',NULL,1798562745,1801154745);
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE tickets (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
COMMIT;
