import { render } from "preact";

render(<h1>DSH Vacuum</h1>, document.body);
