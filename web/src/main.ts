import "@fontsource-variable/inter/index.css";
import "./elements/playground.js";
