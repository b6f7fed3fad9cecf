"""Builds a rotor with every modelled feature in ROSS, and saves it beside ROSS's own results.

Run it in this folder with the packages of bench/requirements.txt.
"""

import json

import numpy as np
import ross as rs

steel = rs.Material("steel", rho=7850, E=210e9, G_s=80.8e9)
bronze = rs.Material("bronze", rho=8800, E=110e9, G_s=41e9)
shaft = [
    rs.ShaftElement(0.08, 0.0, 0.03, material=steel, n=0, shear_effects=False),
    rs.ShaftElement(0.12, 0.0, 0.03, 0.01, 0.045, material=steel, n=1, axial_force=2e4),
    rs.ShaftElement(0.15, 0.02, 0.045, material=steel, n=2, torque=3e3, shear_method_calc="hutchinson"),
    rs.ShaftElement(0.15, 0.02, 0.045, material=steel, n=3, alpha=3.0, beta=1e-5),
    rs.ShaftElement(0.15, 0.045, 0.06, material=bronze, n=3),
    rs.ShaftElement(0.14, 0.0, 0.045, 0.0, 0.035, material=steel, n=4, rotary_inertia=False),
    rs.ShaftElement(0.16, 0.0, 0.03, material=steel, n=5, gyroscopic=False),
]
discs = [rs.DiskElement(3, 12.0, 0.05, 0.095), rs.DiskElement(6, 4.0, 0.012, 0.022)]
table = np.array([50.0, 200.0, 450.0, 700.0, 1100.0])
supports = [
    rs.BearingElement(
        1,
        n_link=7,
        kxx=2e6 + 3e3 * table + 2e-3 * table**3,
        kyy=3e6 + 1e3 * table,
        kxy=4e2 * table,
        kyx=-3e2 * table,
        cxx=3e3 - table,
        cxy=np.full(5, 100.0),
        frequency=table,
    ),
    rs.BearingElement(7, n_link=9, kxx=2e7, kyy=3e7, cxx=2e3),
    rs.BearingElement(5, n_link=8, kxx=5e6, cxx=1.5e3, mxx=0.3),
    rs.BearingElement(8, n_link=9, kxx=1.5e7, cxx=2e3),
    rs.BearingElement(9, kxx=4e7, kyy=6e7, cxx=1e4),
    rs.SealElement(2, kxx=[1e5, 2e5, 5e5], cxx=[200.0, 180.0, 120.0], frequency=[50.0, 500.0, 1100.0]),
]
masses = [rs.PointMass(7, mx=3.0, my=3.5, mz=3.0), rs.PointMass(8, m=2.0), rs.PointMass(9, m=25.0)]
rotor = rs.Rotor(shaft, discs, supports, masses)
rotor.save("every_feature.toml")
rotor.save("every_feature.json")

nodes, amounts, angles = [3, 6], [2e-4, 1e-4], [0.5, 2.5]
stations = [0, 3, 6]
speed = 600.0
roots, shapes = np.linalg.eig(rotor.A(speed=speed, frequency=speed))
lateral = np.abs(shapes[0]) + np.abs(shapes[1]) > 1e-6 * np.abs(shapes[: rotor.ndof]).max(axis=0)
roots = sorted(roots[lateral & (roots.imag > 1) & (np.abs(roots) < 1500)], key=lambda root: root.imag)

speeds = np.linspace(60.0, 1080.0, 18)
steady = rotor.run_unbalance_response(nodes, amounts, angles, speeds).forced_resp

times = np.linspace(0.0, 0.8, 16001)
history = np.interp(times, [0.0, 0.5, 0.8], [60.0, 800.0, 500.0])
force = rotor.unbalance_force_over_time(nodes, amounts, angles, history, times)
motion = rotor.run_time_response(history, force.T, times, method="newmark").yout


def pairs(values):
    return [[float(f"{v.real:.9g}"), float(f"{v.imag:.9g}")] for v in values]


results = {
    "made_by": f"ROSS {rs.__version__}",
    "mass_kg": rotor.m,
    "roots": pairs(roots),
    "speeds": speeds.tolist(),
    "x": [pairs(steady[6 * n]) for n in stations],
    "y": [pairs(steady[6 * n + 1]) for n in stations],
    "transient_xy": [pairs(motion[::100, 6 * n] + 1j * motion[::100, 6 * n + 1]) for n in stations],
}
with open("every_feature_results.json", "w") as out:
    json.dump(results, out)
