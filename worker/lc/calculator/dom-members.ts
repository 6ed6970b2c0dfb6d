// The DOM members that a candidate may use. Any other name, such as `constructor`, never reaches a host object.

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

export const WRITABLE = words(`
  id className title lang dir hidden inert tabIndex textContent innerText innerHTML outerHTML nodeValue data style
  value defaultValue valueAsNumber selectedIndex text label name type disabled checked required readOnly placeholder
  min max step htmlFor open src href rel ariaLabel ariaLive role cssText
`);

export const READABLE = words(`
  document documentElement head body readyState activeElement ownerDocument
  nodeType nodeName tagName localName isConnected classList dataset length form elements options selectedOptions
  parentNode parentElement children childNodes childElementCount firstChild lastChild nextSibling previousSibling
  firstElementChild lastElementChild nextElementSibling previousElementSibling
  target currentTarget submitter bubbles cancelable defaultPrevented eventPhase
`);

export const METHODS = words(`
  getElementById getElementsByTagName getElementsByClassName getElementsByName querySelector querySelectorAll
  createElement createTextNode createDocumentFragment createEvent cloneNode closest matches contains hasChildNodes
  append appendChild prepend before after insertBefore insertAdjacentElement insertAdjacentHTML insertAdjacentText
  remove removeChild replaceChild replaceChildren replaceWith
  getAttribute setAttribute hasAttribute removeAttribute toggleAttribute
  add toggle replace item getPropertyValue setProperty removeProperty
  addEventListener removeEventListener dispatchEvent preventDefault stopPropagation stopImmediatePropagation
  click focus blur select scrollIntoView reset submit requestSubmit checkValidity reportValidity setCustomValidity
`);

export const isHandler = (name: string): boolean => /^on[a-z]+$/.test(name);
