//! Taking a method's first code from a native image.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ferrule_image::{Image, Request};
use ferrule_jit::{CompiledMethod, Precompiled};
use ferrule_ngen::{Cache, Platform};
use ferrule_types::MethodId;
use ferrule_verifier::reader::Body;

use crate::environment::CompileEnvironment;
use crate::thread::Thread;
use crate::{Library, Options};

/// What a machine needs in order to use images.
pub struct Images {
    library: Library,
    library_image: Option<Image>,
    /// Most machines have no cache, and find that out once.
    has_cache: OnceLock<bool>,
    used: AtomicUsize,
}

impl Images {
    /// `None` if the options ask for code that only the JIT makes.
    pub fn new(library: Library, options: &Options) -> Option<Images> {
        let Options { no_images, tier, jit, .. } = options;
        let images = || Images {
            library,
            library_image: Image::embedded(library.image),
            has_cache: OnceLock::new(),
            used: 0.into(),
        };
        (!no_images && tier.is_none() && !jit.dump_ssa && !jit.dump_code).then(images)
    }

    /// How many methods have been taken from images.
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }
}

impl Thread {
    /// A method's code from an image, ready to install. After any failure the JIT takes over, and so it is always the
    /// JIT that decides what is thrown, and where.
    pub fn precompiled(&self, method: MethodId) -> Option<CompiledMethod> {
        let (machine, types) = (self.machine(), self.types());
        let (images, request) = (machine.images.as_ref()?, Request::new(types, method)?);
        let of_library = || images.library_image.as_ref()?.find(types, &[], &request);
        let precompiled = of_library().or_else(|| self.installed(images, method, &request))?;
        let env = CompileEnvironment::new(self, method);
        let compiled = types.without_loading(|| machine.compiler.bind(types, &env, method, precompiled)).ok()?;
        env.check().ok()?;
        images.used.fetch_add(1, Relaxed);
        Some(compiled)
    }

    /// A sandbox uses no installed image, as that may have inlined methods which were never verified; nor does a
    /// program that is being debugged.
    fn installed(&self, images: &Images, method: MethodId, request: &Request) -> Option<Precompiled> {
        let (machine, types) = (self.machine(), self.types());
        let domain = self.domain();
        let has_cache = images.has_cache.get_or_init(|| Cache::new(domain.binder.home()).exists());
        if !has_cache || domain.trust.is_partial() || machine.debugging.get().is_some() {
            return None;
        }
        let platform = Platform { library: images.library.assemblies, compiler: &machine.compiler };
        self.blocking(|| domain.images.attach(&domain.binder, platform, &domain.files()));
        let found =
            domain.images.find(types, method, request, || Body::read(types, method).ok().map(|_| domain.files()));
        // Following the method's references may have loaded an assembly that the policy limits.
        found.filter(|_| !domain.trust.is_partial())
    }
}
