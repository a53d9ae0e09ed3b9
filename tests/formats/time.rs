use std::time::Duration;

use cardsharp::formats::time::{self, TimeControl};

#[test]
fn times_are_read_as_seconds_minutes_or_hours() {
    for (text, millis) in
        [("20", 20_000), ("19.5", 19_500), (".25", 250), ("1:30", 90_000), ("1:04:31.2509", 3_871_250)]
    {
        assert_eq!(time::parse(text), Ok(Duration::from_millis(millis)), "{text}");
    }
}

#[test]
fn what_is_no_time_is_refused_by_name() {
    for text in
        ["", ".", "-1", "1:75", "1e9", "nan", "1::2", "1:2:3:4", "1.2.3", "99999999999999999999999", "999999999"]
    {
        assert!(time::parse(text).unwrap_err().to_string().contains(&format!("\"{text}\"")), "{text}");
    }
}

#[test]
fn times_and_controls_are_written_as_the_record_has_them() {
    assert_eq!(time::hms(Duration::from_millis(271_250)), "0:04:31.250");
    for (text, written) in [("60+0.6", "60+0.6"), ("300", "300+0"), ("1:30+10", "90+10"), ("40/60", "40/60+0")] {
        assert_eq!(text.parse::<TimeControl>().unwrap().to_string(), written);
    }
    for text in ["-", "?", "40/7200:1800", "0/60", "/60", "0+1", "1+"] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}
