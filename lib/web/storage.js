// What a page remembers across a reload. A browser may refuse all storage, and then it forgets.

function storedIn(area, prefix) {
  return {
    get(key) {
      try {
        return window[area].getItem(prefix + key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[area].setItem(prefix + key, value);
      } catch {
        // The page works without.
      }
    },
  };
}

// For all our pages, and for good.
export const preferences = storedIn("localStorage", "nineboard ");

// For this page, while its tab is open.
export const visit = storedIn("sessionStorage", `${location.pathname} `);
