// The app's storage: entries of bytes in IndexedDB, with a copy in memory that can be read at once.
// An entry never changes, so the copy is brought up to date by comparing keys.
const tweaklabStorage = (() => {
  const NAME = "tweaklab";
  // Release 0.1 used local storage. Its entries are read where they are.
  const EARLIER = "tweaklab/";
  const entries = new Map();
  const otherTabs = new BroadcastChannel(NAME);
  let database;
  let hasChanged = false;
  let hasAskedToKeep = false;
  let wake = () => {};

  const resultOf = request => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

  async function connect() {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(NAME);
    const opened = await resultOf(request);
    // The user may clear the site's data, and Safari drops idle connections. The next write connects again.
    opened.onclose = opened.onversionchange = () => {
      opened.close();
      database = undefined;
    };
    return (database = opened);
  }

  function earlierKeys() {
    try {
      return Object.keys(localStorage).filter(key => key.startsWith(EARLIER)).map(key => key.slice(EARLIER.length));
    } catch {
      return [];
    }
  }

  async function load() {
    const store = (database ?? (await connect())).transaction(NAME).objectStore(NAME);
    const keys = new Set(await resultOf(store.getAllKeys()));
    const added = [...keys].filter(key => !entries.has(key));
    const gone = [...entries.keys()].filter(key => !keys.has(key));
    const values = await Promise.all(added.map(key => resultOf(store.get(key))));
    gone.forEach(key => entries.delete(key));
    added.forEach((key, index) => entries.set(key, values[index]));
    hasChanged = true;
    wake();
  }

  async function write(key, borrowed, remove) {
    // The bytes lie in the app's memory, which may be used for something else by the time that they are written.
    const bytes = borrowed.slice();
    // With a connection at hand, nothing is waited for, so a write outlasts a reload that follows at once.
    const transaction = (database ?? (await connect())).transaction(NAME, "readwrite");
    const store = transaction.objectStore(NAME);
    if (key) store.put(bytes, key);
    remove.forEach(each => store.delete(each));
    transaction.commit?.();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (key) entries.set(key, bytes);
    remove.forEach(each => entries.delete(each));
    earlierKeys().filter(each => remove.includes(each)).forEach(each => localStorage.removeItem(EARLIER + each));
    otherTabs.postMessage("");
    askToKeep();
  }

  // Firefox puts this question to the user, so it waits until they have done something here.
  function askToKeep() {
    if (hasAskedToKeep || navigator.userActivation?.hasBeenActive === false) return;
    hasAskedToKeep = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  const loadAgain = () => load().catch(() => {});
  otherTabs.onmessage = loadAgain;
  // A tab that was asleep may have missed the others' messages.
  addEventListener("focus", loadAgain);
  addEventListener("pageshow", event => event.persisted && loadAgain());

  return {
    load,
    write,
    listen: callback => (wake = callback),
    keys: () => [...entries.keys(), ...earlierKeys()],
    read: key => entries.get(key) ?? (earlierKeys().includes(key) ? new TextEncoder().encode(localStorage.getItem(EARLIER + key)) : undefined),
    hasChanged() {
      const answer = hasChanged;
      hasChanged = false;
      return answer;
    },
  };
})();
