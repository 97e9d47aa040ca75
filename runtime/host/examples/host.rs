//! Runs `Pricing.dll`, from the current folder, in a sandbox that can ask its host for prices.

use std::path::Path;

use ferrule_host::{Options, Sandbox, Value};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let runtime = ferrule_host::start(Path::new("host"), Options::default())?;
    runtime.register("Pricing.UnitPrice", |arguments| match arguments {
        [Value::String(product)] if product == "tea" => Ok(Value::Double(2.5)),
        _ => Err("That is not for sale.".into()),
    });
    let domain = runtime.create_domain("pricing", Path::new("."), Some(&Sandbox::default()))?;
    let plugin = runtime.load(domain, Path::new("Pricing.dll"))?;
    let show = |method, arguments: &[Value]| match runtime.call(plugin, method, arguments) {
        Ok(Value::String(text)) => println!("{text}"),
        Ok(other) => println!("{other:?}"),
        Err(thrown) => println!("{}", thrown.class),
    };

    show("Pricing.Quote", &[Value::String("tea".into()), Value::Int32(3)]);
    show("Pricing.Quote", &[Value::String("gold".into()), Value::Int32(1)]);
    show("Pricing.Snoop", &[]);
    runtime.unload(domain)?;
    show("Pricing.Snoop", &[]);
    Ok(runtime.stop()?)
}
