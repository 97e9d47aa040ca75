//! Time zones, from the system's database.

use std::{env, fs};

use tz::TimeZone;

use super::address::Address;

/// `System.NativeZone.Period`.
#[repr(C)]
pub struct Period {
    offset: i32,
    is_daylight: i32,
    name: [u8; 8],
}

/// The zone of a name that the library has checked, or the local zone for an empty one. Null if there is none.
pub fn open(name: Address<u16>) -> *mut TimeZone {
    let zone = match name.text().as_str() {
        "" => {
            let local = env::var("TZ").map_or_else(|_| TimeZone::local(), |setting| TimeZone::from_posix_tz(&setting));
            Some(local.unwrap_or_else(|_| TimeZone::utc()))
        }
        name => {
            fs::read(format!("/usr/share/zoneinfo/{name}")).ok().and_then(|data| TimeZone::from_tz_data(&data).ok())
        }
    };
    zone.map_or(std::ptr::null_mut(), |zone| Box::into_raw(Box::new(zone)))
}

pub fn close(zone: *mut TimeZone) {
    // SAFETY: it came from `open`, and the library closes it once.
    drop(unsafe { Box::from_raw(zone) });
}

/// What is in force at a Unix time.
pub fn period_at(zone: Address<TimeZone>, seconds: i64, mut result: Address<Period>) {
    let mut period = Period { offset: 0, is_daylight: 0, name: [0; 8] };
    if let Ok(found) = zone.slice(1)[0].find_local_time_type(seconds) {
        (period.offset, period.is_daylight) = (found.ut_offset(), found.is_dst().into());
        period.name[..7].iter_mut().zip(found.time_zone_designation().bytes()).for_each(|(slot, byte)| *slot = byte);
    }
    result.write(period);
}
