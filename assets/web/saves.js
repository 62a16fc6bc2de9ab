// Keeps the game's user folder in the browser's IndexedDB, as a table from each path to its bytes.
//
// One tab holds the saves at a time. It takes them by opening the database at a higher version, which
// asks the last holder to close it, and waits for that tab's writes. It then reads any newer files.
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
  #version = null; // At which this tab last held the saves.
  #stored = new Map(); // For each path in the database, the stamp that its file had then.
  #unstored = new Set(); // Paths whose latest change the database has refused.

  // `events` has `wanted`, when another tab asks for the saves; `blocked`, when the tab that holds
  // them does not answer; `refused`, when a write fails; and `closed`, when the browser ends the connection.
  constructor(files, events) {
    this.#files = files;
    this.#events = events;
  }

  // Returns false if the browser offers no storage. Throws if it has some that cannot be read, since
  // the game would then write over saves that it has not seen.
  async take() {
    const database = await this.#openAlone().catch(() => null);
    if (!database) return false;
    try {
      if (this.#version === null || database.version !== this.#version + 1) await this.#readAll(database);
    } catch (error) {
      database.close();
      throw error;
    }
    [this.#database, this.#version] = [database, database.version];
    return true;
  }

  // Each call is one transaction, so the files that one frame wrote are kept together or not at all.
  // Those that were refused are tried again with the next change, or now if it `insists`.
  store(insists = false) {
    if (!this.#database) return;
    const stamps = this.#stamps();
    const isChanged = (path) => stamps.get(path) !== this.#stored.get(path);
    const changed = [...stamps.keys(), ...this.#stored.keys()].filter(isChanged);
    if (!changed.length && !(insists && this.#unstored.size)) return;
    const paths = new Set([...changed, ...this.#unstored]);
    const refuse = (error) => {
      paths.forEach((path) => this.#unstored.add(path));
      this.#events.refused(error);
    };
    [this.#stored, this.#unstored] = [stamps, new Set()];
    try {
      const transaction = this.#database.transaction(TABLE, "readwrite");
      transaction.onabort = () => refuse(transaction.error);
      for (const path of paths) {
        if (stamps.has(path)) transaction.objectStore(TABLE).put(this.#files.readFile(path), path);
        else transaction.objectStore(TABLE).delete(path);
      }
      transaction.commit();
    } catch (error) {
      refuse(error);
    }
  }

  release() {
    this.store(true);
    this.#database?.close();
    this.#database = null;
  }

  // Another tab has held the saves since this one did, so the database is the newer.
  async #readAll(database) {
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [paths, contents] = await Promise.all([table.getAllKeys(), table.getAll()].map(resultOf));
    for (const path of this.#stamps().keys()) this.#files.unlink(path);
    paths.forEach((path, index) => this.#write(path, contents[index]));
    [this.#stored, this.#unstored] = [this.#stamps(), new Set()];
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
        if (isMine) return Object.assign(database, { onversionchange: this.#events.wanted, onclose: this.#events.closed });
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
