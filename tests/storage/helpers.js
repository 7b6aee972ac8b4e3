// Promises around IndexedDB, for the pages of these tests.

self.done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });

self.connect = (version = 1) => {
  const request = indexedDB.open("mail", version);
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion) return;
    const store = request.result.createObjectStore("notes", { keyPath: "id", autoIncrement: true });
    store.createIndex("tags", "tags", { multiEntry: true });
    store.createIndex("title", "title", { unique: true });
  };
  return done(request);
};

self.write = (db, ...notes) => {
  const transaction = db.transaction("notes", "readwrite");
  for (const note of notes) transaction.objectStore("notes").put(note);
  return done(transaction);
};

self.notes = (db) => db.transaction("notes").objectStore("notes");
self.titles = async () => (await done(notes(await connect()).getAll())).map((note) => note.title);
