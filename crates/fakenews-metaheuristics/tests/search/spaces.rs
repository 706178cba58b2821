use fakenews_metaheuristics::{Algorithm, Parameter, Space, Value};

use crate::{search, tuning_space};

#[test]
fn spaces_survive_toml_and_json() {
    let mut parameters = tuning_space().parameters().to_vec();
    parameters.push(Parameter::choice("widths", [vec![3], vec![3, 4, 5]]));
    parameters.push(Parameter::choice("peepholes", [false, true]));
    parameters.push(Parameter::choice("dropout", [0.0, 0.5]));
    let space = Space::new(parameters).unwrap();
    assert_eq!(toml::from_str::<Space>(&toml::to_string(&space).unwrap()).unwrap(), space);
    assert_eq!(
        serde_json::from_value::<Space>(serde_json::to_value(&space).unwrap()).unwrap(),
        space
    );
}

#[test]
fn a_bad_space_is_refused_with_its_cause() {
    for (fields, cause) in [
        ("type = 'float', low = 2, high = 1", "`x` has its lower bound above"),
        ("type = 'float', low = nan, high = 1", "`x` needs finite bounds"),
        ("type = 'log-float', low = 0, high = 1", "must be positive"),
        ("type = 'integer', low = 0, high = 9223372036854775807", "within ±10^15"),
        ("type = 'choice', values = []", "no values"),
        ("type = 'choice', values = ['a', 'a']", "twice"),
        ("type = 'choice', values = [nan]", "not finite"),
        ("type = 'float', low = 0, high = 1, step = 2", "step"),
    ] {
        let error = toml::from_str::<Space>(&format!("parameter = [{{ name = 'x', {fields} }}]"));
        let message = error.unwrap_err().message().to_owned();
        assert!(message.contains(cause), "{message}");
    }
    assert!(Space::new([]).is_err());
    assert!(Space::uniform(usize::MAX, 0.0, 1.0).is_err());
    assert!(Space::new(vec![Parameter::integer("x", 0, 1); 2]).is_err());
}

#[test]
fn values_are_named_and_typed() {
    let space = tuning_space();
    let values = |units: i32, activation: &str| {
        [("units", Value::from(units)), ("rate", 0.01.into()), ("activation", activation.into())]
    };
    let point = space.point(values(20, "tanh")).unwrap();
    assert_eq!(point.to_string(), r#"rate = 0.01, units = 20, activation = "tanh""#);
    assert_eq!(
        serde_json::to_string(&point).unwrap(),
        r#"{"rate":0.01,"units":20,"activation":"tanh"}"#
    );
    assert_eq!(
        point.integer("rate").unwrap_err().to_string(),
        "parameter `rate` is not an integer"
    );
    assert!(
        point.text("units").is_err() && point.bool("units").is_err() && point.float("x").is_err()
    );

    assert_eq!(
        space.point(values(99, "tanh")).unwrap_err().to_string(),
        "parameter `units` cannot be 99"
    );
    assert_eq!(space.nearest(values(99, "tanh")).unwrap().integer("units").unwrap(), 39);
    assert!(space.nearest(values(20, "sine")).is_err() && space.point([("units", 20)]).is_err());
    let sizes = Space::new([Parameter::choice("units", [64, 128, 256])]).unwrap();
    assert_eq!(sizes.nearest([("units", 100)]).unwrap().integer("units").unwrap(), 128);
}

#[test]
fn draws_are_even_on_each_parameters_own_scale() {
    let report = search(&tuning_space(), 4000).algorithm(Algorithm::Random).run(|_| 0.0).unwrap();
    let share = |axis: usize, limit: f64| {
        let below = report.history.iter().filter(|trial| trial.point.coordinates()[axis] < limit);
        below.count() as f64 / 4000.0
    };
    assert!((share(0, 1e-3) - 0.25).abs() < 0.03);
    assert!((share(1, 7.0) - 1.0 / 34.0).abs() < 0.01);
    assert!((share(2, 1.0) - 1.0 / 3.0).abs() < 0.03);
}
