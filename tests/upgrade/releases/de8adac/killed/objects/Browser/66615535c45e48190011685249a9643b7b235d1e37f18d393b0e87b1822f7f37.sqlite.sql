BEGIN TRANSACTION;
CREATE TABLE _cf_METADATA (
        key INTEGER PRIMARY KEY,
        value BLOB
      );
INSERT INTO "_cf_METADATA" VALUES(1,1801154745639000000);
CREATE TABLE records (
        session TEXT NOT NULL,
        tab TEXT NOT NULL,
        kind TEXT NOT NULL,
        name TEXT NOT NULL,
        part INTEGER NOT NULL,
        value BLOB NOT NULL
    );
INSERT INTO "records" VALUES('["default", "default"]','','session','',0,CAST('{"tabs":["t1"],"selected":"t1","last_tab":1,"allowed_domains":null,"used_at":1798563600000}' AS BLOB));
INSERT INTO "records" VALUES('["default", "default"]','t1','tab','',0,CAST('{"label":null,"title":"shared","history":{"entries":[{"url":"http://127.0.0.1:44031/shared","document":1,"state":null,"posted":false,"markup":null,"scroll_x":0,"scroll_y":0,"step":0}],"index":0},"refs_issued":0,"reloading":false}' AS BLOB));
CREATE TABLE schema_version (version INTEGER NOT NULL);
INSERT INTO "schema_version" VALUES(1);
CREATE UNIQUE INDEX records_by_key ON records (session, tab, kind, name, part);
COMMIT;
