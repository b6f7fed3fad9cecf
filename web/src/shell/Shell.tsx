import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../ui/Icon";
import { Toasts } from "../ui/toast";
import { banners, pages } from "./pages";
import { linkTo, useRoute } from "./route";
import "./shell.css";

function ThemeSwitch() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [theme, setTheme] = useState(localStorage.getItem("theme") ?? preferred);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const other = theme === "dark" ? "light" : "dark";
  const change = () => {
    localStorage.setItem("theme", other);
    setTheme(other);
  };
  return (
    <button
      class="quiet icon-only"
      aria-label={`Use the ${other} theme`}
      title={`Use the ${other} theme`}
      onClick={change}
    >
      <Icon name={other} />
    </button>
  );
}

export function Shell() {
  const [path, ...parts] = useRoute();
  const page = pages.find((each) => each.path === path) ?? pages[0];
  return (
    <>
      <div class="top">
        <header>
          <a class="brand" href={linkTo()}>
            <img src="/icon.svg" alt="" />
            Heavyspot
          </a>
          <nav aria-label="Pages">
            {pages.map((each) => (
              <a key={each.path} href={linkTo(each.path)} aria-current={each === page ? "page" : undefined}>
                <Icon name={each.icon} />
                {each.title}
              </a>
            ))}
          </nav>
          <ThemeSwitch />
        </header>
        {banners.map((Banner, i) => (
          <Banner key={i} />
        ))}
      </div>
      <main>{page && <page.view parts={parts} />}</main>
      <Toasts />
    </>
  );
}
