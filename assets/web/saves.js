// Keeps the game's user folder in the browser's IndexedDB, as a table from each path to its bytes.
//
// One tab holds the saves at a time. It takes them by opening the database at a higher version, which
// asks the last holder to close it, and waits for that tab's writes. It then reads all the files again.
// To the game, this is the same as two windows on one folder. Web Locks would need HTTPS.
"use strict";

const USER_FOLDER = "adaptive-arena"; // In Python's working folder.
const DATABASE = "adaptive-arena";
const TABLE = "files-v1";
const NOT_KEPT = `${USER_FOLDER}/exports`; // These are downloaded.

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

class Saves {
  #files; // Pyodide's file system.
  #events;
  #database = null;
  #stored = new Map(); // For each path in the database, the stamp that its file had then.
  #unstored = new Set(); // Paths whose latest change the database has refused.

  // `events` has `wanted`, when another tab asks for the saves; `blocked`, when the tab that holds
  // them does not answer; and `refused`, when a write fails.
  constructor(files, events) {
    this.#files = files;
    this.#events = events;
  }

  async take() {
    this.#database = await this.#openAlone();
    const table = this.#database.transaction(TABLE).objectStore(TABLE);
    const [paths, contents] = await Promise.all([table.getAllKeys(), table.getAll()].map(resultOf));
    const isReplaced = (path) => !this.#unstored.has(path);
    for (const path of [...this.#stamps().keys()].filter(isReplaced)) this.#files.unlink(path);
    paths.forEach((path, index) => isReplaced(path) && this.#write(path, contents[index]));
    this.#stored = this.#stamps();
  }

  // Each call is one transaction, so the files that one frame wrote are kept together or not at all.
  store() {
    if (!this.#database) return;
    const stamps = this.#stamps();
    const isChanged = (path) => stamps.get(path) !== this.#stored.get(path);
    const changed = [...stamps.keys(), ...this.#stored.keys()].filter(isChanged);
    if (!changed.length) return;
    const paths = new Set([...changed, ...this.#unstored]);
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    for (const path of paths) {
      if (stamps.has(path)) table.put(this.#files.readFile(path), path);
      else table.delete(path);
    }
    transaction.oncomplete = () => paths.forEach((path) => this.#unstored.delete(path));
    transaction.onabort = () => {
      paths.forEach((path) => this.#unstored.add(path));
      this.#events.refused(transaction.error);
    };
    transaction.commit();
    this.#stored = stamps;
  }

  release() {
    this.store();
    this.#database?.close();
    this.#database = null;
  }

  async #openAlone() {
    for (;;) {
      const last = await resultOf(indexedDB.open(DATABASE));
      last.close();
      const request = indexedDB.open(DATABASE, last.version + 1);
      let isMine = false; // Another tab may have opened the same version first.
      request.onblocked = this.#events.blocked;
      request.onupgradeneeded = () => {
        isMine = true;
        if (!request.result.objectStoreNames.contains(TABLE)) request.result.createObjectStore(TABLE);
      };
      try {
        const database = await resultOf(request);
        database.onversionchange = this.#events.wanted;
        if (isMine) return database;
        database.close();
      } catch (error) {
        if (error.name !== "VersionError") throw error;
      }
    }
  }

  #write(path, content) {
    this.#files.mkdirTree(`${this.#files.cwd()}/${path.slice(0, path.lastIndexOf("/"))}`);
    this.#files.writeFile(path, content);
  }

  // A stamp changes whenever its file does. Locks and half-written files have names that start with a dot.
  #stamps(folder = USER_FOLDER, found = new Map()) {
    if (folder === NOT_KEPT || !this.#files.analyzePath(folder).exists) return found;
    for (const name of this.#files.readdir(folder).filter((each) => !each.startsWith("."))) {
      const path = `${folder}/${name}`;
      const { mode, ino, size, mtime } = this.#files.stat(path);
      if (this.#files.isDir(mode)) this.#stamps(path, found);
      else found.set(path, `${ino} ${size} ${mtime.getTime()}`);
    }
    return found;
  }
}
