BEGIN TRANSACTION;
CREATE TABLE access_tokens (
        hash TEXT PRIMARY KEY,
        grant_id TEXT NOT NULL,
        expires_at INTEGER NOT NULL
    ) WITHOUT ROWID;
INSERT INTO "access_tokens" VALUES('df5f90d02e8c6fd8a398ae181f1850dc8d3b04be01adda280ed4d9e2cd9ceab5','8035f18b155d1f09bb4504991390640c',1798566336);
INSERT INTO "access_tokens" VALUES('e3fde2f3d6f7e4f03a21dca607df3d07e9d3d14b65d481510e2b8a64ee01f8af','0af3ceb8039a4a11ac985cafab1542b9',1798566336);
CREATE TABLE attempts (
        kind TEXT NOT NULL,
        sender TEXT NOT NULL,
        count INTEGER NOT NULL,
        expires_at INTEGER NOT NULL,
        PRIMARY KEY (kind, sender)
    ) WITHOUT ROWID;
INSERT INTO "attempts" VALUES('client','2001:db8:1::/64',0,1798562796);
INSERT INTO "attempts" VALUES('client','unknown',0,1798562796);
CREATE TABLE clients (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        redirect_uris TEXT NOT NULL,
        secret_hash TEXT,
        saved_at INTEGER NOT NULL,
        sender TEXT,
        expires_at INTEGER
    ) WITHOUT ROWID;
INSERT INTO "clients" VALUES('ec0da51991e4e62e7222998bba5a041d','Test client','["http://127.0.0.1:4000/callback"]',NULL,1798562736,NULL,NULL);
INSERT INTO "clients" VALUES('f159f49c00c63b30bd1d749a37be9e0a','kitesurf command line','["http://127.0.0.1/callback"]',NULL,1798562736,NULL,NULL);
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
INSERT INTO "codes" VALUES('a62905be99ca3c8010e10e9f065b3862b71140999b21d396d9db5df76e381b03','f159f49c00c63b30bd1d749a37be9e0a','http://127.0.0.1/callback',1,'jjwn6H2Afqjudj51adxIsUuLdb1dVRWupsT6LWt0NMY','http://127.0.0.1:36683/mcp','0af3ceb8039a4a11ac985cafab1542b9',1798563036);
INSERT INTO "codes" VALUES('ad01a8ebe152a72393a6403117b105e7578cf7296bae1725f87d0f06ce6eb04b','ec0da51991e4e62e7222998bba5a041d','http://127.0.0.1:4000/callback',1,'GH58ErnNm0KQXum9r1CfRTz5n7UrSqOzIExZkZWDvTo','http://127.0.0.1:36683/mcp','8035f18b155d1f09bb4504991390640c',1798563036);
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
INSERT INTO "grants" VALUES('0af3ceb8039a4a11ac985cafab1542b9','f159f49c00c63b30bd1d749a37be9e0a','http://127.0.0.1/callback','http://127.0.0.1:36683/mcp','64111d999b609474e4e5350c64f9b72b627497d008b0861294305b308a13bb3a',NULL,1798562736,1801154736);
INSERT INTO "grants" VALUES('8035f18b155d1f09bb4504991390640c','ec0da51991e4e62e7222998bba5a041d','http://127.0.0.1:4000/callback','http://127.0.0.1:36683/mcp','8967e67585e0ed84b1260745899475bcf5e9914b5e9074c145121d0342c6ccad',NULL,1798562736,1801154736);
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(1);
CREATE TABLE tickets (hash TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) WITHOUT ROWID;
COMMIT;
