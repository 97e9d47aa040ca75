using System.IO;
using System.Runtime.Remoting;
using System.Security;
using System.Security.Permissions;
using System.Security.Policy;
using System.Threading;

namespace System
{
    // Making and unloading domains.
    public sealed partial class AppDomain
    {
        public static AppDomain CreateDomain(string friendlyName) => CreateDomain(friendlyName, null, null);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo) =>
            CreateDomain(friendlyName, securityInfo, null);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, string appBasePath,
            string appRelativeSearchPath, bool shadowCopyFiles) =>
            CreateDomain(friendlyName, securityInfo, appBasePath, appRelativeSearchPath, shadowCopyFiles, null, null);

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, string appBasePath,
            string appRelativeSearchPath, bool shadowCopyFiles, AppDomainInitializer adInit, string[] adInitArgs) =>
            CreateDomain(friendlyName, securityInfo, new AppDomainSetup
            {
                ApplicationBase = appBasePath, PrivateBinPath = appRelativeSearchPath,
                ShadowCopyFiles = shadowCopyFiles ? "true" : null,
                AppDomainInitializer = adInit, AppDomainInitializerArguments = adInitArgs,
            });

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, AppDomainSetup info)
        {
            if (securityInfo?.GetHostEvidence<Zone>() is Zone zone && zone.SecurityZone != SecurityZone.MyComputer)
                throw new NotSupportedException("Evidence does not make a sandbox. Pass the permission set that "
                    + "SecurityManager.GetStandardSandbox gives for it.");
            return Create(friendlyName, securityInfo, info, CurrentDomain.PermissionSet, "");
        }

        public static AppDomain CreateDomain(string friendlyName, Evidence securityInfo, AppDomainSetup info,
            PermissionSet grantSet, params StrongName[] fullTrustAssemblies)
        {
            if (info?.ApplicationBase == null)
                throw new InvalidOperationException("This API requires the ApplicationBase to be specified explicitly "
                    + "in the AppDomainSetup parameter.");
            string[] trusted = Array.ConvertAll(fullTrustAssemblies ?? new StrongName[0], name => name?.FullName
                ?? throw new ArgumentException("A null StrongName was found in the full trust assembly list."));
            if (trusted.Length > 0) StackWalk.Check(null);
            return Create(friendlyName, securityInfo, info, new PermissionSet(grantSet), string.Join("\n", trusted));
        }

        static AppDomain Create(string friendlyName, Evidence evidence, AppDomainSetup info, PermissionSet grant,
            string trusted)
        {
            if (friendlyName == null) throw new ArgumentNullException(nameof(friendlyName));
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            grant.Demand();
            AppDomainSetup setup = Complete(info);
            int id = Domains.Create(setup.ApplicationBase, setup.ConfigurationFile, setup.PrivateBinPath ?? "",
                setup.Disallowed);

            Border creator = Border.Here;
            RemoteObject made = null;
            Exception failure = Crossing.Visit(id, () =>
            {
                made = Border.Here.Export(CurrentDomain);
                current.friendlyName = friendlyName;
                Grants.Receive(grant, creator, trusted);
                current.evidence = (Evidence)Copier.Copy(evidence, creator);
                current.setup = (AppDomainSetup)Copier.Copy(setup, creator);
                current.setup.AppDomainInitializer?.Invoke(current.setup.AppDomainInitializerArguments);
            });
            if (failure != null)
            {
                // Nobody else could ever unload it.
                try { Crossing.ThrowCopy(failure, made.Home); }
                finally { Unload(made.Home); }
            }
            return (AppDomain)made.Local();
        }

        /// <summary>
        /// A copy with full paths, which the caller is allowed to use. It inherits what it leaves out.
        /// </summary>
        static AppDomainSetup Complete(AppDomainSetup info)
        {
            AppDomainSetup own = CurrentDomain.SetupInformation, setup = info?.Copy() ?? own;
            if (info == null) setup.AppDomainInitializer = null;
            setup.ApplicationBase = Path.GetFullPath(AsPath(setup.ApplicationBase ?? own.ApplicationBase));
            Demands.Load(Path.Combine(setup.ApplicationBase, "*"));
            if (setup.ConfigurationFile == null || setup.ConfigurationFile == own.ConfigurationFile)
                setup.ConfigurationFile = own.ConfigurationFile;
            else
            {
                setup.ConfigurationFile =
                    Path.GetFullPath(Path.Combine(setup.ApplicationBase, AsPath(setup.ConfigurationFile)));
                // Its code bases could lead anywhere.
                if (Grants.AnyIsPartial) StackWalk.Check(null);
            }
            if (info != null) DemandCache(setup.CachePath, setup.ApplicationName);
            return setup;
        }

        static string AsPath(string pathOrUrl) => Reflection.RuntimeAssembly.PathInUrl(pathOrUrl) ?? pathOrUrl;

        static void DemandCache(string cachePath, string applicationName)
        {
            if (cachePath != null)
                Demands.File(Path.Combine(cachePath, applicationName ?? ""), FileIOPermissionAccess.Write);
        }

        public static void Unload(AppDomain domain)
        {
            if (domain == null) throw new ArgumentNullException(nameof(domain));
            Demands.Flag(SecurityPermissionFlag.ControlAppDomain);
            Border border = domain.remote?.Home ?? Border.Here;
            if (border.Domain == Domains.Default)
                throw new CannotUnloadAppDomainException("The default domain cannot be unloaded.");
            if (Domains.IsInside(border.Domain)) UnloadFromInside(border);
            else Unload(border);
        }

        static void Unload(Border border)
        {
            object anchor = border.Anchor
                ?? throw new CannotUnloadAppDomainException("The domain is already unloaded.");
            Exception failure = Crossing.Visit(border.Domain, () =>
            {
                current.DomainUnload?.Invoke(current, EventArgs.Empty);
                current.isUnloading = true;
            });
            if (failure != null) Crossing.ThrowCopy(failure, border);
            Domains.Unload(border.Domain, anchor);
            border.Close();
        }

        /// <summary>Another thread does the work, and aborts this one as it waits.</summary>
        static void UnloadFromInside(Border border)
        {
            Thread unloader = null;
            Crossing.Visit(Domains.Default, () =>
            {
                unloader = new Thread(() =>
                {
                    try { Unload(border); }
                    catch (Exception) { }
                });
                unloader.Start();
            });
            unloader.Join();
            throw new CannotUnloadAppDomainException("The domain could not be unloaded from inside.");
        }
    }
}
