BEGIN TRANSACTION;
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1801154745756000000);
CREATE TABLE records (
        session TEXT NOT NULL,
        tab TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        part INTEGER NOT NULL,
        value BLOB NOT NULL
    );
INSERT INTO "records" VALUES('["default", "default"]','','session','',0,CAST('{"tabs":["t1","t2"],"selected":"t2","last_tab":2,"allowed_domains":null,"used_at":1798563600000}' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','','cookies','',0,CAST('[{"name":"visit","value":"1","domain":"127.0.0.1","host_only":true,"path":"/","created":1798562745.768,"expires":null,"secure":false,"http_only":false,"same_site":""},{"name":"login","value":"ada","domain":"127.0.0.1","host_only":true,"path":"/","created":1798562745.768,"expires":1830098745.768,"secure":false,"http_only":true,"same_site":"strict"}]' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','','storage','http://127.0.0.1:44031',0,CAST('{"draft":"Grüße 🪁"}' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','t1','storage','http://127.0.0.1:44031',0,CAST('{"step":"2"}' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','t1','tab','',0,CAST('{"label":null,"title":"second","history":{"entries":[{"url":"http://127.0.0.1:44031/login","document":1,"state":null,"posted":false,"markup":null,"scroll_x":0.0,"scroll_y":0.0,"step":0},{"url":"http://127.0.0.1:44031/first","document":2,"state":null,"posted":false,"markup":null,"scroll_x":0.0,"scroll_y":0.0,"step":1},{"url":"http://127.0.0.1:44031/second","document":3,"state":null,"posted":false,"markup":null,"scroll_x":0.0,"scroll_y":0.0,"step":2},{"url":"http://127.0.0.1:44031/third","document":4,"state":null,"posted":false,"markup":null,"scroll_x":0.0,"scroll_y":0.0,"step":3}],"index":2},"refs_issued":0,"reloading":false}' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','t2','tab','',0,CAST('{"label":"notes","title":"other","history":{"entries":[{"url":"http://127.0.0.1:44031/other","document":1,"state":null,"posted":false,"markup":null,"scroll_x":0,"scroll_y":0,"step":0}],"index":0},"refs_issued":0,"reloading":false}' AS BLOB));
INSERT INTO "records" VALUES('["default", "work"]','','session','',0,CAST('{"tabs":["t1"],"selected":"t1","last_tab":1,"allowed_domains":["127.0.0.1"],"used_at":1798563600000}' AS BLOB));
INSERT INTO "records" VALUES('["default", "work"]','t1','tab','',0,CAST('{"label":null,"title":"work","history":{"entries":[{"url":"http://127.0.0.1:44031/work","document":1,"state":null,"posted":false,"markup":null,"scroll_x":0,"scroll_y":0,"step":0}],"index":0},"refs_issued":0,"reloading":false}' AS BLOB));
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(1);
CREATE UNIQUE INDEX records_by_key ON records (session, tab, kind, name, part);
COMMIT;
