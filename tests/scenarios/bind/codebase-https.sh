# A multi-file assembly is fetched whole from a server whose certificate is trusted, and only if remote code is allowed.

mkdir site
echo 'public class Remote {}' >Remote.cs
echo 'class App { static void Main() { System.Console.WriteLine(typeof(Remote).Module.Name); } }' >app.cs
ferrule sn -k key.snk
ferrule csc /t:module '/out:site/far part.netmodule' Remote.cs
ferrule al 'site/far part.netmodule' /keyfile:key.snk /out:site/Remote.dll
ferrule csc /r:site/Remote.dll app.cs

openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1 \
  -addext basicConstraints=CA:FALSE -keyout server.key -out server.pem
exec 4< <(cd site && exec python3 -u -c '
import http.server, ssl
server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("../server.pem", "../server.key")
server.socket = context.wrap_socket(server.socket, server_side=True)
print(server.server_port)
server.serve_forever()')
server=$!
trap 'kill $server' EXIT
read -r port <&4
export no_proxy=127.0.0.1 NO_PROXY=127.0.0.1

configure() {
  write_config app.exe.config "<loadFromRemoteSources enabled=\"$1\"/>" <<EOF
<dependentAssembly>
  <assemblyIdentity name="Remote" publicKeyToken="$(token_from ferrule sn -t key.snk)"/>
  <codeBase version="0.0.0.0" href="https://127.0.0.1:$port/Remote.dll"/>
</dependentAssembly>
EOF
}
configure false
expect_failure_mentioning 'FileLoadException.*loadFromRemoteSources' ferrule bind app.exe
configure true
expect_failure_mentioning 'certificate' ferrule bind app.exe
SSL_CERT_FILE=$PWD/server.pem expect_mention 'downloads/.*far part.netmodule' ferrule bind app.exe
rm -r site/*
expect_output ferrule run app.exe <<<'far part.netmodule'
