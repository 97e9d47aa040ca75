namespace System
{
    public class UriBuilder
    {
        private string path = "/", query = "", fragment = "";

        public UriBuilder() { }
        public UriBuilder(string uri)
            : this(Uri.TryCreate(uri, UriKind.Absolute, out Uri whole) ? whole : new Uri("http://" + uri)) { }
        public UriBuilder(string schemeName, string hostName) : this(schemeName, hostName, -1) { }
        public UriBuilder(string scheme, string host, int portNumber) : this(scheme, host, portNumber, "") { }

        public UriBuilder(string scheme, string host, int port, string pathValue)
        {
            Scheme = scheme;
            Host = host;
            Port = port;
            Path = pathValue;
        }

        public UriBuilder(Uri uri) : this((uri ?? throw Error.Null("uri")).Scheme, uri.Host, uri.Port, uri.AbsolutePath)
        {
            string[] user = uri.UserInfo.Split(new[] { ':' }, 2);
            UserName = user[0];
            Password = user.Length > 1 ? user[1] : "";
            query = uri.Query;
            fragment = uri.Fragment;
        }

        public string Scheme { get; set; } = "http";
        public string UserName { get; set; } = "";
        public string Password { get; set; } = "";
        public string Host { get; set; } = "localhost";
        public int Port { get; set; } = -1;
        public string Path { get => path;
            set => path = string.IsNullOrEmpty(value) ? "/" : Uri.Escape(value, "/:@!$&'()*+,;=", true); }
        public string Query { get => query; set => query = Marked("?", value); }
        public string Fragment { get => fragment; set => fragment = Marked("#", value); }
        public Uri Uri => new Uri(ToString());

        public override string ToString() =>
            Scheme + "://" + UserName + Marked(":", Password) + (string.IsNullOrEmpty(UserName) ? "" : "@") + Host
            + (Port < 0 ? "" : ":" + Port) + (path[0] == '/' ? "" : "/") + path + query + fragment;

        private static string Marked(string mark, string text) => string.IsNullOrEmpty(text) ? "" : mark + text;
    }
}
