# In a browser, the page searches, shows IL beside its source, draws its pictures, and keeps names as text.

# browse ASSEMBLY SCRIPT: runs SCRIPT on the assembly's page, and prints what it returns.
browse() {
  local sandbox=
  ((EUID != 0)) || sandbox=--no-sandbox
  ferrule inspect --html=page.html "$1"
  cat >>page.html <<EOF
<script>
  const find1 = text => { search.value = text; search.dispatchEvent(new Event("input")); results.firstChild.click(); };
  const texts = selector => [...document.querySelectorAll(selector)].map(node => node.textContent).join("|");
  const answer = (() => { $2 })();
  document.documentElement.textContent = answer;
</script>
EOF
  peer chromium --headless $sandbox --disable-gpu --no-first-run --disable-background-networking --disable-quic \
    --disable-component-update --disable-sync --user-data-dir="$TMPDIR/browser" --dump-dom "file://$PWD/page.html"
}

echo 'public class Root {}' >Root.cs
cat >app.cs <<'EOF'
class Leaf_______________________ : Root {
    static string Main2() { return "</script><img src=x>"; }
    static void Main() {}
}
EOF
ferrule csc /t:library Root.cs
ferrule csc /debug /r:Root.dll app.cs
LC_ALL=C sed -i 's|Leaf_______________________|Leaf</script><img src=x ab>|' app.exe

expect_mention 'app 0.0.0.0\|app.exe.*Root.dll.*System.Object\|mscorlib\|Root\|Root\|Leaf&lt;/script' \
  browse app.exe 'return texts("svg text")'
expect_mention 'app.cs:2static string Main2.*\|.*ldstr.*img src=x.* 0 images' \
  browse app.exe 'find1("main2"); return texts("td").replaceAll("\n", " ") + " " + document.images.length + " images"'

# However large the assembly, the page holds few elements at a time.
mscorlib=$(dirname "$(dirname "$(peer which mono)")")/lib/mono/4.5/mscorlib.dll
expect_mention '>System.String true' \
  browse "$mscorlib" 'find1("system.string"); return texts("h1") + " " + (document.querySelectorAll("*").length < 3000)'
