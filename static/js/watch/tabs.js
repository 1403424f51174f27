/** Makes a tab list work by click and by arrow key. Returns a function that selects a tab by id. */
export function mountTabs(list) {
  const tabs = [...list.children];

  function select(id) {
    for (const tab of tabs) {
      tab.ariaSelected = tab.id === id;
      tab.tabIndex = tab.id === id ? 0 : -1;
      document.getElementById(tab.getAttribute("aria-controls")).classList.toggle("shown", tab.id === id);
    }
  }

  tabs.forEach((tab, index) => {
    tab.onclick = () => select(tab.id);
    tab.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const next = tabs.at((index + step) % tabs.length);
      select(next.id);
      next.focus();
    };
  });
  select(list.querySelector('[aria-selected="true"]').id);
  return select;
}
